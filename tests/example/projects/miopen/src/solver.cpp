// A solver's ID is its place in this list, and users store those IDs: add only at the end.
inline SolverRegistrar::SolverRegistrar(IdRegistryData &registry)
{
    uint64_t id = 0;
    RegisterWithSolver(registry, ++id, conv::ConvNaive{}, miopenConvolutionAlgoDirect);
    ++id; // A removed solver keeps its number.
    RegisterWithSolver(registry, ++id, conv::ConvTiled<4, 2>{}, miopenConvolutionAlgoDirect);
    Register(registry, ++id, Primitive::Pooling, pooling::PoolNaive{}.SolverDbId());
}
