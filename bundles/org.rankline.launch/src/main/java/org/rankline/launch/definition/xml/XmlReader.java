package org.rankline.launch.definition.xml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Reads XML without DTDs or entities, leaving out the parts that serve PTP's monitor and debugger.
 */
public final class XmlReader extends DefaultHandler {
  private static final int MAX_DEPTH = 64;
  private static final Set<String> SKIPPED =
      Set.of("monitor-data", "site-data", "submit-batch-debug", "submit-interactive-debug");

  private record Open(XmlElement node, StringBuilder text) {}

  private final List<Open> open = new ArrayList<>();
  private Locator locator = new LocatorImpl();
  private @Nullable XmlElement root;

  private XmlReader() {}

  public static XmlElement read(byte[] xml, String origin) throws IOException {
    XmlReader handler = new XmlReader();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setNamespaceAware(true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(new ByteArrayInputStream(xml), handler);
      return Objects.requireNonNull(handler.root);
    } catch (SAXParseException e) {
      String cause =
          Failures.describe(e).contains("disallow-doctype-decl")
              ? "a DOCTYPE is not allowed in a definition"
              : e.getMessage();
      throw new IOException(origin + ", line " + e.getLineNumber() + ": " + cause, e);
    } catch (SAXException | ParserConfigurationException | IOException e) {
      throw new IOException(origin + ": not readable as XML: " + e.getMessage(), e);
    }
  }

  @Override
  public void setDocumentLocator(Locator where) {
    locator = where;
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes given)
      throws SAXException {
    if (open.size() >= MAX_DEPTH) {
      throw new SAXParseException("elements are nested more than " + MAX_DEPTH + " deep", locator);
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < given.getLength(); i++) {
      if (given.getURI(i).isEmpty()) {
        attributes.put(given.getLocalName(i), given.getValue(i));
      }
    }
    open.add(
        new Open(
            new XmlElement(name, attributes, "", new ArrayList<>(), locator.getLineNumber()),
            new StringBuilder()));
  }

  @Override
  public void characters(char[] text, int start, int length) {
    open.get(open.size() - 1).text().append(text, start, length);
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    Open done = open.remove(open.size() - 1);
    XmlElement node =
        new XmlElement(
            name,
            done.node().attributes(),
            done.text().toString(),
            List.copyOf(done.node().children()),
            done.node().line());
    if (open.isEmpty()) {
      root = node;
    } else if (!SKIPPED.contains(name)) {
      open.get(open.size() - 1).node().children().add(node);
    }
  }
}
