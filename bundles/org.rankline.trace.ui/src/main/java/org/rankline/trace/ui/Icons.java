package org.rankline.trace.ui;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ResourceLocator;

/** This bundle's icons. */
public final class Icons {
  private Icons() {}

  /** The image in {@code icons/NAME.png}. */
  public static ImageDescriptor named(String name) {
    return ResourceLocator.imageDescriptorFromBundle(Icons.class, "icons/" + name + ".png")
        .orElseThrow();
  }
}
