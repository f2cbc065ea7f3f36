namespace kit { inline namespace v1 {
template <class T, int N = 2> struct Row { T at(int) const; T cells[N]; };
template <class T, int N> T Row<T, N>::at(int i) const { return cells[i]; }
extern template struct Row<Row<int>>;
struct Base { virtual ~Base() = default; virtual Base *copy() const = 0; char kind; };
class Box final : public Base, private std::exception {
public:
    enum class Fill : char { solid };
    static constexpr auto most{int(Fill::solid) + 4};
    explicit Box(int n = grow(most)) : size_{n} {}
    Box *copy() const override;
    operator bool() const &&;
    friend bool operator==(const Box &, Row<Box *, most>);
private:
    static int grow(int);
    int size_ = 0, Box::*field_;
};
using Call = auto (Box::*)(int) const -> long;
} }
using namespace kit;
namespace short_name = kit::v1;
