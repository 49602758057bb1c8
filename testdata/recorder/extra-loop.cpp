// All ranks spend most of their time in one loop. Rank 1 has a second, for which the others wait.
#include <mpi.h>

#include <cmath>
#include <vector>

template <typename Real>
class Mesh {
 public:
  explicit Mesh(Real start) : cells(20000, start) {}

  __attribute__((noinline)) void advance() {
    for (long i = 0; i < 1500000; i++) total = total * 0.999999 + 1e-7;
  }

  // Nearly all of its time is in the maths library.
  __attribute__((noinline)) void refine(int rounds) {
    for (int round = 0; round < rounds; round++) {
      for (Real &cell : cells) cell = std::sin(std::exp(cell));  // SLOW
    }
  }

  Real total = 1;

 private:
  std::vector<Real> cells;
};

int main(int argc, char **argv) {
  int rank;
  double sum = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  Mesh<double> mesh(argc);
  for (int step = 0; step < 100; step++) {
    mesh.advance();
    if (rank == 1) mesh.refine(10);
    MPI_Allreduce(&mesh.total, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);  // WAIT
  }
  return MPI_Finalize();
}
