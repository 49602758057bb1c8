package org.rankline.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** A parsed Markdown file. */
record Page(Path source, Node document) {
  private static final List<Extension> EXTENSIONS =
      List.of(TablesExtension.create(), HeadingAnchorExtension.create());

  /** A heading, with the anchor that both GitHub and the HTML give it. */
  record Section(int level, String title, String anchor) {}

  static Page read(Path source) throws IOException {
    Parser parser =
        Parser.builder()
            .extensions(EXTENSIONS)
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    return new Page(source, parser.parse(Files.readString(source)));
  }

  String htmlName() {
    return source.getFileName().toString().replaceFirst("\\.md$", ".html");
  }

  String title() {
    return sections().stream().findFirst().map(Section::title).orElse(htmlName());
  }

  List<Section> sections() {
    IdGenerator anchors = IdGenerator.builder().build();
    List<Section> sections = new ArrayList<>();
    for (Heading heading : all(Heading.class)) {
      String title = text(heading);
      sections.add(new Section(heading.getLevel(), title, anchors.generateId(title)));
    }
    return sections;
  }

  String html() {
    return HtmlRenderer.builder().extensions(EXTENSIONS).escapeHtml(true).build().render(document);
  }

  /** The nodes of a type, in the order of the text. */
  <T extends Node> List<T> all(Class<T> type) {
    List<T> found = new ArrayList<>();
    collect(document, type, found);
    return found;
  }

  private static <T> void collect(Node parent, Class<T> type, List<T> found) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
      collect(node, type, found);
    }
  }

  /** What a heading, link or cell says, without its markup. */
  static String text(Node parent) {
    if (parent instanceof Text words) {
      return words.getLiteral();
    }
    if (parent instanceof Code code) {
      return code.getLiteral();
    }
    StringBuilder text = new StringBuilder();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      text.append(text(node));
    }
    return text.toString();
  }
}
