package org.rankline.trace.formats.otf2;

/** The types of record among the global definitions. */
public final class DefinitionType {
  public static final int CLOCK = 5;
  public static final int PARADIGM = 6;
  public static final int STRING = 10;
  public static final int ATTRIBUTE = 11;
  public static final int NODE = 12;
  public static final int LOCATION_GROUP = 13;
  public static final int LOCATION = 14;
  public static final int REGION = 15;
  public static final int GROUP = 18;
  public static final int METRIC_MEMBER = 19;
  public static final int METRIC_CLASS = 20;
  public static final int METRIC_INSTANCE = 21;
  public static final int COMM = 22;
  public static final int WINDOW = 24;
  public static final int NODE_DOMAIN = 27;
  public static final int LOCATION_PROPERTY = 29;
  public static final int CART_DIMENSION = 30;
  public static final int CART_TOPOLOGY = 31;
  public static final int SOURCE_LOCATION = 33;
  public static final int CALLING_CONTEXT = 34;
  public static final int INTERRUPT_GENERATOR = 36;
  public static final int IO_HANDLE = 40;
  public static final int INTER_COMM = 43;

  private DefinitionType() {}
}
