package org.rankline.trace;

import java.util.Arrays;
import java.util.Objects;

/**
 * A communicator and its processes. The arrays are not copied, and must not be changed.
 *
 * @param number 0 for the world; alike in all members, of both groups
 * @param name empty if it has none
 * @param members by rank in it, the process; -1 for one that the trace does not know
 * @param remote the same for the other group of an intercommunicator; otherwise empty
 */
public record Communicator(long number, String name, int[] members, int[] remote) {
  /** Refuses null. */
  public Communicator {
    Objects.requireNonNull(name, "a communicator has no name");
    Objects.requireNonNull(members, "a communicator has no members");
    Objects.requireNonNull(remote, "a communicator has no remote group");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Communicator that
        && number == that.number
        && name.equals(that.name)
        && Arrays.equals(members, that.members)
        && Arrays.equals(remote, that.remote);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(number);
  }

  @Override
  public String toString() {
    return "%s '%s' %s %s"
        .formatted(number, name, Arrays.toString(members), Arrays.toString(remote));
  }
}
