package org.rankline.trace.formats.clog2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.formats.common.MpeConventions;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** What each event number does during one pass: what it meant when the pass first met it. */
final class Roles {
  /** What an event does. */
  enum Action {
    START,
    END,
    SOLO,
    NOTHING
  }

  /** An event number, with the definition that it was taken to have and the sink's category. */
  record Role(int event, Definition assumed, Action action, int category) {
    /** In a file with notes: whether they may speak of its state. */
    boolean takesNotes() {
      return action != Action.SOLO && assumed.format().equals("%s");
    }
  }

  private static final int USUAL_EVENTS = 8192;

  private final Definitions definitions;
  private final TraceSink sink;
  private final Role[] usual = new Role[USUAL_EVENTS];
  private final List<Role> roles = new ArrayList<>();
  private final NumberMap positions = new NumberMap();
  private final Map<Long, Integer> categories = new HashMap<>();

  /** By start event, where the notes say. */
  private final Map<Integer, Paradigm> paradigms = new HashMap<>();

  Roles(Definitions definitions, TraceSink sink) {
    this.definitions = definitions;
    this.sink = sink;
  }

  Role of(int event) {
    Role role = event >= 0 && event < USUAL_EVENTS ? usual[event] : null;
    if (role != null) {
      return role;
    }
    int position = positions.get(event);
    return position == NumberMap.ABSENT ? add(event) : roles.get(position);
  }

  /** Says whose code the state with this start event is. */
  void assign(int start, Paradigm paradigm) {
    if (paradigms.size() < Limits.CATEGORIES) {
      paradigms.put(start, paradigm);
    }
  }

  private Role add(int event) {
    Definition definition = definitions.of(event);
    Role role;
    if (definition == null) {
      role = new Role(event, null, Action.NOTHING, -1);
    } else {
      Action half = event == definition.start() ? Action.START : Action.END;
      int category = categories.computeIfAbsent(definition.key(), key -> sink.newCategory());
      role = new Role(event, definition, definition.isSolo() ? Action.SOLO : half, category);
    }
    positions.putIfAbsent(event, roles.size());
    roles.add(role);
    if (event >= 0 && event < USUAL_EVENTS) {
      usual[event] = role;
    }
    return role;
  }

  /**
   * Names the sink's categories by the latest definitions.
   *
   * @return false if one of those pairs its events otherwise than this pass did
   */
  boolean define() {
    boolean held = true;
    for (Role role : roles) {
      Definition latest = definitions.of(role.event);
      if (role.assumed == null) {
        held &= latest == null;
      } else {
        boolean same = latest.key() == role.assumed.key();
        Category category = (same ? latest : role.assumed).category();
        Paradigm paradigm = paradigms.getOrDefault(role.assumed.start(), Paradigm.UNSTATED);
        MpeConventions.define(sink, role.category, category.withParadigm(paradigm));
        held &= same;
      }
    }
    return held;
  }
}
