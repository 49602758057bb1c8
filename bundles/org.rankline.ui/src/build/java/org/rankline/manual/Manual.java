package org.rankline.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Link;

/**
 * Writes README.md and docs/ as HTML, with the contents for a browser and for Eclipse's Help. Takes
 * the project's root, the folder to write, and {@code true} if a broken link is to fail the build.
 */
public final class Manual {
  private static final String TITLE = "Rankline Manual";

  private Manual() {}

  /** A page's line in the contents. */
  private record Entry(Page page, String label, String subject) {}

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]).toAbsolutePath().normalize();
    Path out = Files.createDirectories(Path.of(args[1]));
    Page readme = Page.read(root.resolve("README.md"));
    Map<Path, Page> pages = new LinkedHashMap<>(Map.of(readme.source(), readme));
    try (Stream<Path> files = Files.list(root.resolve("docs"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
        pages.put(file, Page.read(file));
      }
    }
    Iterable<Entry> entries = entries(readme, pages);
    write(out.resolve("index.html"), TITLE, contents(entries));
    Files.writeString(out.resolve("toc.xml"), toc(entries));

    Links links = new Links(root, out, pages);
    for (Page page : pages.values()) {
      links.rewrite(page);
      String body = "<p><a href=\"index.html\">" + TITLE + "</a></p>\n" + page.html();
      write(out.resolve(page.htmlName()), page.title(), body);
    }
    links.broken().forEach(link -> System.err.println("Broken link: " + link));
    if (Boolean.parseBoolean(args[2]) && !links.broken().isEmpty()) {
      System.exit(1);
    }
  }

  /** The README, then the pages that begin a row of its tables, then any that it leaves out. */
  private static Iterable<Entry> entries(Page readme, Map<Path, Page> pages) {
    Map<Page, Entry> entries = new LinkedHashMap<>();
    entries.put(readme, new Entry(readme, "Overview", "What Rankline is for, and the first steps"));
    for (Link link : readme.all(Link.class)) {
      if (link.getParent() instanceof TableCell cell
          && cell.getPrevious() == null
          && link.getDestination().matches("docs/[\\w-]+\\.md")) {
        Page page = pages.get(readme.source().resolveSibling(link.getDestination()));
        if (page != null) {
          String subject = cell.getNext() == null ? "" : Page.text(cell.getNext());
          entries.putIfAbsent(page, new Entry(page, Page.text(link), subject));
        }
      }
    }
    pages.values().forEach(page -> entries.putIfAbsent(page, new Entry(page, page.title(), "")));
    return entries.values();
  }

  private static String contents(Iterable<Entry> entries) {
    StringBuilder html = new StringBuilder("<h1>" + TITLE + "</h1>\n<table>\n");
    for (Entry entry : entries) {
      html.append(
          "<tr><td><a href=\"%s\">%s</a></td><td>%s</td></tr>\n"
              .formatted(entry.page().htmlName(), escape(entry.label()), escape(entry.subject())));
    }
    return html + "</table>\n";
  }

  private static String toc(Iterable<Entry> entries) {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append("<toc label=\"" + TITLE + "\" topic=\"manual/index.html\">\n");
    for (Entry entry : entries) {
      String href = "manual/" + entry.page().htmlName();
      xml.append("  <topic label=\"%s\" href=\"%s\">\n".formatted(escape(entry.label()), href));
      for (Page.Section section : entry.page().sections()) {
        if (section.level() == 2) {
          xml.append(
              "    <topic label=\"%s\" href=\"%s#%s\"/>\n"
                  .formatted(escape(section.title()), href, section.anchor()));
        }
      }
      xml.append("  </topic>\n");
    }
    return xml + "</toc>\n";
  }

  private static void write(Path file, String title, String body) throws IOException {
    Files.writeString(
        file,
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta http-equiv="Content-Type" content="text/html; charset=UTF-8" />
        <title>%s</title>
        <link rel="stylesheet" href="manual.css" />
        </head>
        <body>
        %s</body>
        </html>
        """
            .formatted(escape(title), body));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}
