package org.rankline.launch.ui;

import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.swt.graphics.Image;

/** A tab with a name, and the icon of that name. */
public abstract class IconTab extends AbstractLaunchConfigurationTab {
  private final String name;
  private final String icon;
  private Image image;

  /** The icon is in the folder icons of the subclass's bundle. */
  protected IconTab(String name, String icon) {
    this.name = name;
    this.icon = icon;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getId() {
    return TargetField.PREFIX + icon;
  }

  @Override
  public Image getImage() {
    if (image == null) {
      image =
          ResourceLocator.imageDescriptorFromBundle(getClass(), "icons/" + icon + ".png")
              .orElseThrow()
              .createImage();
    }
    return image;
  }

  @Override
  public void dispose() {
    if (image != null) {
      image.dispose();
      image = null;
    }
  }
}
