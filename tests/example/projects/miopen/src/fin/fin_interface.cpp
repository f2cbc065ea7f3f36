// The labels repeat, as literals, the IDs that solver.cpp gives out.
AnySolver::AnySolver(uint64_t id)
{
    switch (id) {
    case 1:
        SetObject<miopen::solver::conv::ConvNaive>();
        break;
    case 3:
        SetObject<miopen::solver::conv::ConvTiled<4, 2>>();
        break;
    }
}
