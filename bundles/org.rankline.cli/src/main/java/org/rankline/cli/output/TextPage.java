package org.rankline.cli.output;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Plain text of headings, with wrapped paragraphs and tables indented under them. */
public final class TextPage {
  private static final int WIDTH = 100;
  private static final String INDENT = "  ";

  private final StringWriter text = new StringWriter();
  private final PrintWriter out = new PrintWriter(text);

  public void line(String line) {
    out.println(TextTable.text(line));
  }

  public void heading(String heading) {
    out.println();
    line(heading);
  }

  /** Adds a paragraph that hangs from its mark, such as "1. ". */
  public void paragraph(String mark, String words) {
    String start = INDENT + mark;
    String rest = TextTable.text(words);
    while (start.length() + rest.length() > WIDTH) {
      int space = rest.lastIndexOf(' ', WIDTH - start.length());
      if (space <= 0) {
        break;
      }
      out.println(start + rest.substring(0, space));
      start = " ".repeat(start.length());
      rest = rest.substring(space + 1);
    }
    out.println(start + rest);
  }

  public void table(TextTable table) {
    table.print(out, INDENT);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
