package org.rankline.manual;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;

/** Points links at the HTML pages, copies the other files that they name, and notes broken ones. */
final class Links {
  private final Path root;
  private final Path out;
  private final Map<Path, Page> pages;
  private final List<String> broken = new ArrayList<>();

  Links(Path root, Path out, Map<Path, Page> pages) {
    this.root = root;
    this.out = out;
    this.pages = pages;
  }

  /** For each broken link so far: its file, its line and the cause. */
  List<String> broken() {
    return broken;
  }

  void rewrite(Page page) throws IOException {
    for (Link link : page.all(Link.class)) {
      link.setDestination(resolve(page, link, link.getDestination()));
    }
    for (Image image : page.all(Image.class)) {
      image.setDestination(resolve(page, image, image.getDestination()));
    }
  }

  private String resolve(Page page, Node node, String destination) throws IOException {
    URI uri;
    try {
      uri = new URI(destination);
    } catch (URISyntaxException e) {
      return note(page, node, e.getMessage());
    }
    if (uri.isAbsolute()) {
      return destination;
    }
    Path file =
        uri.getPath().isEmpty()
            ? page.source()
            : page.source().resolveSibling(uri.getPath()).normalize();
    if (!file.startsWith(root) || !Files.exists(file)) {
      return note(page, node, destination + ": no such file in the project");
    }
    Page target = pages.get(file);
    if (target == null) {
      return Files.isDirectory(file) ? unlink(node) : copy(file);
    }
    String anchor = uri.getFragment();
    if (anchor == null) {
      return target.htmlName();
    }
    return target.sections().stream().anyMatch(section -> section.anchor().equals(anchor))
        ? target.htmlName() + "#" + anchor
        : note(page, node, destination + ": no such heading");
  }

  private String note(Page page, Node node, String cause) {
    int line = node.getSourceSpans().get(0).getLineIndex() + 1;
    broken.add(root.relativize(page.source()) + ":" + line + ": " + cause);
    return unlink(node);
  }

  /** Replaces a link by its text, so that it needs no destination. */
  private static String unlink(Node link) {
    while (link.getFirstChild() != null) {
      link.insertBefore(link.getFirstChild());
    }
    link.unlink();
    return "";
  }

  /** Whatever is no picture is named as text, which a browser shows rather than saves. */
  private String copy(Path file) throws IOException {
    String name = "files/" + root.relativize(file).toString().replace('\\', '/');
    if (!name.matches(".*\\.(png|svg|jpg|gif)")) {
      name += ".txt";
    }
    Files.createDirectories(out.resolve(name).getParent());
    Files.copy(file, out.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    return name;
  }
}
