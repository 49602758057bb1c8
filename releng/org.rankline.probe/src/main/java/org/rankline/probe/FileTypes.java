package org.rankline.probe;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.content.IContentType;
import org.eclipse.core.runtime.content.IContentTypeManager;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.ide.IDE;

/** What Eclipse takes files for, and which editor a double click would open. */
final class FileTypes {
  private FileTypes() {}

  /** Writes three lines on each file of the folder. */
  static void write(Path folder, Path report) throws IOException, CoreException {
    List<String> lines = new ArrayList<>();
    IContentTypeManager types = Platform.getContentTypeManager();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        lines.add("type by name " + name + " " + id(types.findContentTypeFor(name)));
        try (InputStream content = Files.newInputStream(file)) {
          lines.add("type by content " + name + " " + id(types.findContentTypeFor(content, name)));
        }
        lines.add("editor " + name + " " + Screen.display().syncCall(() -> editor(file)).getId());
      }
    }
    Files.write(report, lines);
  }

  private static IEditorDescriptor editor(Path file) throws CoreException {
    return IDE.getEditorDescriptorForFileStore(EFS.getStore(file.toUri()), false);
  }

  private static String id(IContentType type) {
    return type == null ? "none" : type.getId();
  }
}
