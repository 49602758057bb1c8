package org.rankline.launch.connection;

/** What a script printed, without the banners and chatter of the login around it. */
public record Output(int status, String out, String err) {
  /** Both streams, for a message. */
  public String text() {
    return (err.strip() + "\n" + out.strip()).strip();
  }
}
