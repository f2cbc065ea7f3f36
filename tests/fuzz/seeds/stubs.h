#define libOpen libOpen_impl
namespace outer { template <class T> class box : base<T> { box() : x{1} {} }; using size = long; }
enum class small : unsigned char { a, b };
extern "C" [[nodiscard]] EXPORT int libRun(int a, const char *b = R"x(")x", int &c = {}) noexcept
{
    DISPATCH(libRun);
    auto f = [&](int a) { return a; };
    if (false) return 1; else a = 2;
    try { const auto result = libRun_impl(a, static_cast<char *>(b), c); return result; } catch (...) {}
}
#if 0
auto libDead(void) -> int;
#endif
