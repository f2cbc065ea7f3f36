// The convolution solvers on offer. Each must be registered in solver.cpp.
static auto GetDirectSolvers()
{
    return miopen::solver::SolverContainer<miopen::solver::conv::ConvNaive,
                                           miopen::solver::conv::ConvTiled<4, 2>>{};
}
