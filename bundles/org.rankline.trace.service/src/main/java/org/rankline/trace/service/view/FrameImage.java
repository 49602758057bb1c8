package org.rankline.trace.service.view;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.rankline.trace.render.Labels;

/**
 * A frame for the screen.
 *
 * @param width in pixels
 * @param pixels blue, green, red and a spare byte for each, line by line, as window systems take
 *     them
 * @param labels to be written on it with the screen's font
 * @param bundled whether an arrow may stand for several messages
 */
public record FrameImage(int width, byte[] pixels, List<Labels.Label> labels, boolean bundled) {
  /** Lines of {@code 0xRRGGBB} pixels in that form. */
  public static byte[] bytes(int[] pixels) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * pixels.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(pixels);
    return bytes.array();
  }
}
