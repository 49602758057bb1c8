! Marks regions of your own in a Rankline trace.
!
! Compile this file with your program; there is nothing else to link. The calls travel through
! MPI_Pcontrol, which MPI ignores, so the program also runs without the recorder. They count between
! MPI_Init and MPI_Finalize, and serve with mpif.h, mpi and mpi_f08 alike.
!
!   use rankline
!   call rankline_begin("solve")
!   call solve()
!   call rankline_end("solve")
module rankline
  implicit none
  private
  public :: rankline_begin, rankline_end

  ! Fortran's MPI_Pcontrol takes only a level, so the name goes ahead, three letters in each.
  integer, parameter :: letters = int(z'53000000')
  integer, parameter :: begins = int(z'524c0003'), ends = int(z'524c0004')

contains

  subroutine rankline_begin(name)
    character(*), intent(in) :: name
    call tell(name, begins)
  end subroutine

  subroutine rankline_end(name)
    character(*), intent(in) :: name
    call tell(name, ends)
  end subroutine

  subroutine tell(name, what)
    character(*), intent(in) :: name
    integer, intent(in) :: what
    external :: MPI_Initialized, MPI_Finalized, MPI_Pcontrol
    logical :: begun, ended
    integer :: error, length, first, i, level
    call MPI_Initialized(begun, error)
    call MPI_Finalized(ended, error)
    if (ended .or. .not. begun) return
    length = len_trim(name)
    do first = 1, length, 3
      level = letters
      do i = first, min(first + 2, length)
        level = level + ishft(iand(ichar(name(i:i)), 255), 8 * (i - first))
      end do
      call MPI_Pcontrol(level)
    end do
    call MPI_Pcontrol(what)
  end subroutine

end module
