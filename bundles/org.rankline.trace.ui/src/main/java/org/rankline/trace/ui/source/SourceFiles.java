package org.rankline.trace.ui.source;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.ide.FileStoreEditorInput;
import org.eclipse.ui.part.FileEditorInput;
import org.rankline.core.Progress;
import org.rankline.trace.service.TraceRequest.ListSourceFiles;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.source.Relocations;
import org.rankline.trace.service.source.SourceLookup;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceMemory;

/** A trace's source files on this machine and in the workspace. Not for the UI thread. */
final class SourceFiles {
  private final SourceLookup lookup;
  private final Instant recorded;

  private SourceFiles(SourceLookup lookup, Instant recorded) {
    this.lookup = lookup;
    this.recorded = recorded;
  }

  static SourceFiles of(URI location, TraceSnapshot trace, Progress progress) throws IOException {
    Path file = TraceFiles.file(location).toAbsolutePath();
    Path folder = Optional.ofNullable(file.getParent()).orElse(file);
    List<String> named = trace.ask(new ListSourceFiles(), progress);
    Instant written = Instant.ofEpochMilli(file.toFile().lastModified());
    return new SourceFiles(
        new SourceLookup(folder, named, recall(), SourceFiles::inWorkspace),
        trace.overview().facts().started().orElse(written));
  }

  SourceLookup lookup() {
    return lookup;
  }

  /** Whether the file was written after the recording began, whose date may be in whole seconds. */
  boolean isNewer(Path source) {
    return Instant.ofEpochMilli(source.toFile().lastModified()).getEpochSecond()
        > recorded.getEpochSecond();
  }

  /** Keeps the user's answer to where a recorded file is. */
  void remember(String recordedFile, Path here) throws IOException {
    lookup.relocate(recordedFile, here).save(memory());
  }

  /** Drops all such answers, and tells whether there were any. */
  static boolean forget() throws IOException {
    return Files.deleteIfExists(memory());
  }

  private static Path memory() {
    return TraceMemory.folder("sources").resolve("relocations.properties");
  }

  private static Relocations recall() {
    try {
      return Relocations.read(memory());
    } catch (IOException e) {
      TraceMemory.setAside(memory(), "The places of source files", e);
      return Relocations.NONE;
    }
  }

  private static List<Path> inWorkspace(String name) {
    List<Path> files = new ArrayList<>();
    try {
      root()
          .accept(
              proxy -> {
                if (proxy.getType() == IResource.FILE && proxy.getName().equals(name)) {
                  IPath location = proxy.requestResource().getLocation();
                  if (location != null) {
                    files.add(location.toFile().toPath());
                  }
                }
                return true;
              },
              IResource.NONE);
    } catch (CoreException e) {
      Platform.getLog(SourceFiles.class).log(e.getStatus());
    }
    return files;
  }

  /** The file as the workspace's, in its innermost project, if it is one. */
  static IEditorInput input(Path file) {
    Path real = SourceLookup.real(file);
    Stream<Path> spellings =
        Stream.concat(
            Stream.of(file.normalize(), real),
            inWorkspace(String.valueOf(real.getFileName())).stream());
    return spellings
        .filter(spelling -> SourceLookup.real(spelling).equals(real))
        .flatMap(spelling -> Stream.of(root().findFilesForLocationURI(spelling.toUri())))
        .filter(IFile::exists)
        .min(Comparator.comparingInt(found -> found.getFullPath().segmentCount()))
        .<IEditorInput>map(FileEditorInput::new)
        .orElseGet(() -> new FileStoreEditorInput(EFS.getLocalFileSystem().getStore(real.toUri())));
  }

  private static IWorkspaceRoot root() {
    return ResourcesPlugin.getWorkspace().getRoot();
  }
}
