package org.rankline.trace.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MpiCallsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "MPI_Send_c",
        "MPI_Send()",
        "MPI_SEND",
        "PMPI_Send",
        "mpi_send_",
        "mpi_send__",
        "mpi_send_f08_",
        "mpi_send_f08ts_large_",
        " MPI_Send (void*, int)"
      })
  void tracersSpellings(String name) {
    assertEquals(Optional.of("MPI_Send"), MpiCalls.spelled(name).map(MpiCall::name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpi_halo_exchange", "MPI_Send_halo", "SEND", "MPI_", ""})
  void usersNames(String name) {
    assertEquals(Optional.empty(), MpiCalls.spelled(name));
  }

  @Test
  void eachCallIsFoundByItsOwnName() {
    for (MpiCall call : MpiCalls.all()) {
      assertEquals(Optional.of(call), MpiCalls.named(call.name()));
      assertEquals(Optional.empty(), MpiCalls.named(call.name().toLowerCase(Locale.ROOT)));
      call.wrapper()
          .ifPresent(w -> assertEquals(Optional.of(call.name()), MpiCalls.nameOfCode(2 * w.id())));
    }
    assertEquals(MpiCalls.named("MPI_Bcast"), MpiCalls.bare("BCAST"));
    assertEquals(Optional.empty(), MpiCalls.bare("Bcast"));
  }

  @Test
  void theFormsOfCollectivesShareTheirRole() {
    List<MpiCall> blocking =
        MpiCalls.all().stream()
            .filter(call -> call.family() == MpiCall.Family.COLLECTIVE)
            .filter(call -> call.mode() == MpiCall.Mode.BLOCKING && call.wrapper().isPresent())
            .toList();
    // The standard has 17 collectives, and 5 more on neighbourhoods.
    assertEquals(22, blocking.size());
    for (MpiCall call : blocking) {
      String begun = "MPI_I" + call.name().substring(4).toLowerCase(Locale.ROOT);
      assertEquals(call.role(), MpiCalls.named(begun).orElseThrow().role());
      assertEquals(call.role(), MpiCalls.named(call.name() + "_init").orElseThrow().role());
    }
  }

  /** Recordings hold these ids, so rows may be added but these must stay. */
  @Test
  void idsAreStable() {
    assertEquals(Optional.of("MPI_Send"), MpiCalls.nameOfCode(2));
    assertEquals(Optional.of("MPI_Recv_c"), MpiCalls.nameOfCode(27));
    assertEquals(Optional.of("MPI_Init"), MpiCalls.nameOfCode(204));
  }
}
