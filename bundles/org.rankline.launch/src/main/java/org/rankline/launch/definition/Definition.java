package org.rankline.launch.definition;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.xml.XmlElement;
import org.rankline.launch.definition.xml.XmlReader;

/** A PTP target system configuration that has been read and checked. Immutable. */
public final class Definition {
  /** The attribute that names the command which starts the ranks. */
  public static final String LAUNCHER = "rankline.launcher";

  /** How the directives of Slurm begin. */
  public static final String SLURM_DIRECTIVE = "#SBATCH";

  /** The largest file that is read, about thirty times the size of PTP's largest. */
  private static final int MAX_BYTES = 4 << 20;

  private static final List<String> RANK_ATTRIBUTES =
      List.of(
          "mpiNumberOfProcesses",
          "srun.ntasks",
          "ntasks",
          "LSF_NUM_PROCS",
          "LL_TOTAL_TASKS",
          "mpirun.np",
          "Resource_List.pe");

  private final byte[] xml;
  private final String name;
  private final XmlElement control;
  private final Map<String, Attribute> attributes = new LinkedHashMap<>();
  private final List<TabPage> pages;

  private Definition(byte[] xml, String name, XmlElement control) {
    this.xml = xml;
    this.name = name;
    this.control = control;
    control.all("attribute").forEach(node -> attributes.put(node.get("name"), new Attribute(node)));
    pages =
        control.all("launch-tab").stream()
            .flatMap(tab -> tab.all("dynamic").stream())
            .map(
                page ->
                    new TabPage(
                        page.textOf("title").strip(),
                        Widget.columnsOf(page),
                        Widget.below(page, null)))
            .toList();
  }

  /** Reads a file; a failure names the file, the line and the construct. */
  public static Definition load(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + ": no such file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parse(in.readNBytes(MAX_BYTES + 1), file.toString());
    }
  }

  /** Reads a definition; {@code origin} names it in messages. */
  public static Definition parse(byte[] xml, String origin) throws IOException {
    if (xml.length > MAX_BYTES) {
      throw new IOException(origin + ": a definition may have at most 4 MiB");
    }
    XmlElement root = XmlReader.read(xml, origin);
    if (!root.tag().equals("resource-manager-builder") || root.first("control-data").isEmpty()) {
      throw new IOException(
          origin
              + ", line "
              + root.line()
              + ": not a PTP target system configuration, which is a <resource-manager-builder> with <control-data>");
    }
    XmlElement control = root.all("control-data").get(0);
    Grammar.check(control, origin);
    Definition definition =
        new Definition(
            xml.clone(), root.get("name").isBlank() ? origin : root.get("name"), control);
    if (!definition.isBatch() && control.first("submit-interactive").isEmpty()) {
      throw new IOException(
          origin
              + ", line "
              + control.line()
              + ": there is neither <submit-batch> nor <submit-interactive>");
    }
    return definition;
  }

  public String name() {
    return name;
  }

  /** The file as it was read. */
  public byte[] xml() {
    return xml.clone();
  }

  public boolean isBatch() {
    return control.first("submit-batch").isPresent();
  }

  /** Whether its jobs run under Slurm, where {@code srun} can start the ranks. */
  public boolean isSlurm() {
    return hasDirective(SLURM_DIRECTIVE) || joined(submit(), "arg").matches("(?s)\\S*\\bsrun\\b.*");
  }

  /** Whether a line of the script starts with this mark of a scheduler. */
  public boolean hasDirective(String directive) {
    return control.all("script").stream()
        .flatMap(XmlElement::tree)
        .anyMatch(node -> node.text().strip().startsWith(directive));
  }

  /** Whether a command or the script starts the ranks with what {@link #LAUNCHER} names. */
  public boolean usesLauncher() {
    return control.tree().anyMatch(node -> node.text().contains("${ptp_rm:" + LAUNCHER + "#"));
  }

  public List<Attribute> attributes() {
    return List.copyOf(attributes.values());
  }

  public Optional<Attribute> attribute(String attributeName) {
    return Optional.ofNullable(attributes.get(attributeName));
  }

  /** The launch tab. */
  public List<TabPage> pages() {
    return pages;
  }

  /** The attribute that the number of ranks goes into, or empty if the definition has none. */
  public String rankAttribute() {
    return RANK_ATTRIBUTES.stream().filter(attributes::containsKey).findFirst().orElse("");
  }

  /**
   * Everything that the definition can run, and the defaults that go into it, for the user to read
   * before an import.
   */
  public String commandsAsText() {
    StringBuilder text = new StringBuilder();
    for (XmlElement part : control.children()) {
      if (Grammar.COMMANDS.contains(part.tag())) {
        text.append(part.tag()).append(":\n");
        part.all("environment")
            .forEach(
                variable ->
                    text.append("    ")
                        .append(variable.get("name"))
                        .append('=')
                        .append(variable.get("value"))
                        .append(joined(variable, "arg"))
                        .append('\n'));
        text.append("    ").append(joined(part, "arg")).append('\n');
        part.first("input")
            .ifPresent(
                input -> text.append("    input: ").append(joined(part, "input")).append('\n'));
      } else if (part.tag().equals("script")) {
        text.append("script:\n");
        part.all("line")
            .forEach(line -> text.append("    ").append(joined(line, "arg")).append('\n'));
      }
    }
    String defaults =
        attributes.values().stream()
            .filter(attribute -> !attribute.defaultValue().isBlank())
            .map(attribute -> "    " + attribute.name() + " = " + attribute.defaultValue() + "\n")
            .collect(Collectors.joining());
    return AttributeScope.REFERENCE
        .matcher(text + (defaults.isEmpty() ? "" : "defaults:\n" + defaults))
        .replaceAll("<$1>");
  }

  private static String joined(XmlElement node, String tag) {
    return node.all(tag).stream().map(XmlElement::text).collect(Collectors.joining(" "));
  }

  public XmlElement control() {
    return control;
  }

  public XmlElement submit() {
    return control.all(isBatch() ? "submit-batch" : "submit-interactive").get(0);
  }

  public Stream<Widget> widgets() {
    return pages.stream().flatMap(page -> page.widgets().stream()).flatMap(Widget::tree);
  }

  /**
   * Whether it takes the placement from the attributes that Rankline supplies, and so was written
   * for today's tools.
   */
  public boolean isCurrent() {
    return attributes.containsKey(LAUNCHER);
  }
}
