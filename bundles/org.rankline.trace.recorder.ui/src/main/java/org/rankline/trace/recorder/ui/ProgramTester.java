package org.rankline.trace.recorder.ui;

import org.eclipse.core.expressions.PropertyTester;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.ResourceAttributes;

/** Tells the launch shortcut's menu entry whether a file can be run. */
public final class ProgramTester extends PropertyTester {
  @Override
  public boolean test(Object file, String property, Object[] arguments, Object expected) {
    return isProgram((IFile) file);
  }

  static boolean isProgram(IFile file) {
    ResourceAttributes attributes = file.getResourceAttributes();
    return file.getLocation() != null
        && attributes != null
        && (attributes.isExecutable() || TraceField.isPython(file.getName()));
  }
}
