package org.rankline.ui;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ResourceLocator;

/** Finds a bundle's icons. */
public final class Icons {
  private Icons() {}

  /** The image in {@code icons/NAME.png} of the bundle that this class is from. */
  public static ImageDescriptor named(Class<?> owner, String name) {
    return ResourceLocator.imageDescriptorFromBundle(owner, "icons/" + name + ".png").orElseThrow();
  }
}
