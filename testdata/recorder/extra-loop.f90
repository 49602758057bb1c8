! All ranks spend most of their time in one loop. Rank 1 has a second, for which the others wait.
module solver
  implicit none
contains
  subroutine shared_work(x, n)
    double precision, intent(inout) :: x
    integer, intent(in) :: n
    integer :: i
    do i = 1, n; x = x * 0.999999d0 + 1d-7; end do
  end subroutine

  subroutine refine(x, n)
    double precision, intent(inout) :: x
    integer, intent(in) :: n
    integer :: i
    do i = 1, n; x = x * 0.999998d0 + 2d-7; end do ! SLOW
  end subroutine
end module

program slow_loop
  use mpi
  use solver
  implicit none
  integer :: rank, step, error
  double precision :: x, total
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  x = rank
  do step = 1, 100
    call shared_work(x, 1500000)
    if (rank == 1) call refine(x, 1200000)
    call MPI_Allreduce(x, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error) ! WAIT
  end do
  call MPI_Finalize(error)
end program
