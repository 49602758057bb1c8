package org.rankline.trace.formats.recording.symbols;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The symbols are in the forms that the demanglers and compilers write. */
class FunctionNamesTest {
  private static String shown(String symbol, String file) {
    return FunctionNames.shortened(FunctionNames.readable(symbol, file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          LAMMPS_NS::PairLJCut::compute(int, int); PairLJCut::compute
          void LAMMPS_NS::PairLJCutOpt::eval<1, 0, 1>(); PairLJCutOpt::eval<1,0,1>
          unsigned long a::Grid<std::pair<int, float> >::size<long>() const &; Grid::size<long>
          std::vector<int, std::allocator<int> > app::split<char>(char const*); app::split<char>
          std::vector<double, std::allocator<double> >::operator[](unsigned long); std::vector::operator[]
          std::__cxx11::basic_string<char, std::char_traits<char> >::~basic_string(); std::basic_string::~basic_string
          app::name[abi:cxx11](int); app::name
          (anonymous namespace)::step(double*); step
          void app::(anonymous namespace)::Cell::step<2>(); Cell::step<2>
          main::{lambda(int)#2}::operator()(int) const; main::lambda#2
          auto a::B::run(int) const::{lambda(auto:1)#1}::operator()<int>(int) const; B::run::lambda#1
          a::B::run()::'lambda0'(int)::operator()(int) const; B::run::lambda#2
          Functor::operator()(int); Functor::operator()
          bool operator< <Key>(Key const&, Key const&); operator<<Key>
          la::Vec::operator<<(int); Vec::operator<<
          la::Vec::operator->() const; Vec::operator->
          la::Vec::operator la::Other() const; Vec::operator la::Other
          operator new[](unsigned long)@@GLIBCXX_3.4; operator new[]
          operators::apply(int); operators::apply
          std::enable_if<(3)>(2), void>::type solve<3>(int); solve<3>
          decltype ({parm#1}->size()) count<Box*>(Box*); count<Box*>
          void each<&(operator<(A, A))>(int); each
          non-virtual thunk to app::Fix::setup(int); Fix::setup
          app::Pair::force(int) [clone ._omp_fn.0] [clone .cold]; Pair::force
          f.constprop.0.isra.0; f
          f.part.0; f
          f.cold; f
          f._omp_fn.3; f
          malloc@@GLIBC_2.2.5; malloc
          __GI___libc_malloc; __libc_malloc
          __solver_MOD_relax; solver::relax
          __solver_MOD_relax._omp_fn.0; solver::relax
          solver_mp_relax_; solver::relax
          _QMsolverPrelax; solver::relax
          dgemm_; dgemm
          inner.0; inner
          """)
  void aSymbolBecomesTheNameInTheSource(String symbol, String name) {
    assertEquals(name, shown(symbol, ""));
  }

  @Test
  void onlyFortranLosesItsUnderscore() {
    assertEquals("step_", shown("step_", "/src/a.c"));
    assertEquals("step", shown("step_", "/src/a.F90"));
  }

  @Test
  void anyTextGivesSomeName() {
    String[] parts = "<,>,(,),{,},[,],::, ,operator,a,@plt,.,{lambda()#1}, const,_".split(",");
    Random random = new Random(16);
    for (int i = 0; i < 5000; i++) {
      StringBuilder symbol = new StringBuilder();
      random.ints(1 + random.nextInt(8), 0, parts.length).forEach(p -> symbol.append(parts[p]));
      assertFalse(shown(symbol.toString(), "").isEmpty(), symbol.toString());
    }
  }
}
