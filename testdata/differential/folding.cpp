// The doubles, halves and math calls that give aspects. Compile with -ffp-accuracy=high.
#include <sycl/sycl.hpp>

#include <array>
#include <cmath>
#include <complex>
#include <limits>

constexpr double pi = 3.141592653589793;
const double tau = 2 * pi;
constexpr double weights[] = {0.25, 0.75};
constexpr float narrow(double x) { return x; }
constexpr double wide() { return 0.5; }
struct Mixed { float f; double d; float get() const { return f; } };
struct Config { static constexpr double step = 0.1; static constexpr bool precise = false; float gain = 0.5; };
struct Settings { double scale; float bias; };
constexpr Settings settings{2.0, 1.f};
struct Colour { float r; Colour() = default; constexpr Colour(double x) : r(x) {} };
struct Late { float r; Late() = default; Late(double x) : r(x) {} };
union Bits { long long i; double d; };
union Real { double d; long long i; };
struct Floats { float a, b; };
struct Derived : Floats { double d; };
void byPointer(const double *d, const void **out) { *out = d; }
void byReference(const double &d, const void **out) { *out = &d; }
void mixedByReference(const Mixed &m, const void **out) { *out = &m; }
const double &same(const double &d) { return d; }
float withDefault(float x, float k = 0.1) { return x * k; }
float wideDefault(float x, double = 0.1) { return x; }
template <class T> T half(T x) { return x * T(0.5); }
template <class T> constexpr T epsilon = T(1e-6);
SYCL_EXTERNAL double declared(float);
SYCL_EXTERNAL void takesPointer(Mixed *);

void run(sycl::queue &q, float *p, double *d, int *n, const void **v, Mixed *m, Bits *bits, Real *real, Derived *derived, sycl::half *h, sycl::float4 *f4) {
  q.single_task<class Cast>([=] { p[0] = float(pi) * p[1] + static_cast<float>(tau / 4) + (float)Config::step; });
  q.single_task<class Named>([=] { p[0] = pi * p[1]; });
  q.single_task<class Narrowed>([=] { float x = pi / 2; x = -tau; p[0] = x; });
  q.single_task<class LocalConst>([=] { const double k = 0.5; p[0] = float(k); });
  q.single_task<class LocalConstexpr>([=] { constexpr double k = 0.5; p[0] = float(k); });
  q.single_task<class LocalStatic>([=] { static constexpr double k = 0.5; p[0] = float(k); });
  q.single_task<class ConstexprFloat>([=] { constexpr float k = narrow(0.5) * wide(); p[0] = k; });
  q.single_task<class ConstFloat>([=] { const float k = narrow(0.5); p[0] = k; });
  q.single_task<class ConstInt>([=] { const int k = narrow(2.5); n[0] = k; });
  q.single_task<class CallsConstexpr>([=] { p[0] = narrow(0.5); });
  q.single_task<class Table>([=] { p[0] = weights[n[0]]; });
  q.single_task<class TableConstant>([=] { p[0] = weights[1]; });
  q.single_task<class ConstantMember>([=] { p[0] = settings.scale; });
  q.single_task<class ConstantFloatMember>([=] { p[0] = settings.bias; });
  q.single_task<class FloatArray>([=] { float a[] = {0.1, 0.2, 1.0 / 3}; p[0] = a[n[0]]; });
  q.single_task<class PartlyConstant>([=] { Floats a{p[1], 0.2}; p[0] = a.b; });
  q.single_task<class MemberDefault>([=] { Config c; p[0] = c.gain; });
  q.single_task<class ConstantObject>([=] { Colour c(0.5); p[0] = c.r; });
  q.single_task<class ConstantObjects>([=] { Colour c[] = {0.5, 0.25}; p[0] = c[n[0]].r; });
  q.single_task<class Temporary>([=] { p[0] = Colour(0.5).r; });
  q.single_task<class NotConstexpr>([=] { Late c(0.5); p[0] = c.r; });
  q.single_task<class ConstantVec>([=] { sycl::float4 x = sycl::float4(0.0, 0.5, 1.0, 1.0); f4[0] = x; });
  q.single_task<class CastVec>([=] { sycl::float4 x = (sycl::float4)(0); f4[0] = x; });
  q.single_task<class CastObject>([=] { Colour c = (Colour)0.5; p[0] = c.r; });
  q.single_task<class CastVariable>([=] { Colour c = (Colour)p[1]; p[0] = c.r; });
  q.single_task<class TemporaryVec>([=] { f4[0] = sycl::float4(0.0, 0.5, 1.0, 1.0); });
  q.single_task<class VariableVec>([=] { sycl::float4 x(p[0], 0.5, 1.0, 1.0); f4[0] = x; });
  q.single_task<class ConstantMarray>([=] { sycl::marray<float, 2> x{0.5, 1.0}; p[0] = x[n[0]]; });
  q.single_task<class ConstantComplex>([=] { std::complex<float> z(0.5, 1.0); p[0] = z.real(); });
  q.single_task<class Choice>([=] { p[0] = n[0] ? 0.5 : 0.25; });
  q.single_task<class ChoiceOfInt>([=] { n[0] = n[1] ? 0.5 > 0.25 : 2; });
  q.single_task<class ConstantChoice>([=] { p[0] = Config::precise ? 0.5 : 0.25; });
  q.single_task<class DeadBranch>([=] { if (Config::precise) p[0] = p[1] * 0.1; else p[0] = 0; });
  q.single_task<class DeadAnd>([=] { if (Config::precise && p[1] > 0.1) p[0] = 0; });
  q.single_task<class DeadByRight>([=] { if (n[0] && Config::precise) p[0] = p[1] * 0.1; });
  q.single_task<class AfterReturn>([=] { return; p[0] = p[1] * 0.1; });
  q.single_task<class DeadVariable>([=] { p[0] = 0; return; double x; });
  q.single_task<class DeadLoop>([=] { while (false) p[0] = p[1] * 0.1; });
  q.single_task<class DeadCase>([=] { switch (sizeof(float)) { case 8: p[0] = p[1] * 0.1; break; default: p[0] = 0; } });
  q.single_task<class Unused>([=] { double x; });
  q.single_task<class Discarded>([=] { (void)d[0]; (void)pi; });
  q.single_task<class Address>([=] { v[0] = &d[n[0]]; });
  q.single_task<class Offset>([=] { v[0] = d + n[0]; });
  q.single_task<class Difference>([=] { n[0] = d - (const double *)v[0]; });
  q.single_task<class Compared>([=] { n[0] = d == v[0]; });
  q.single_task<class Pointer>([=] { byPointer(d, v); });
  q.single_task<class Reference>([=] { byReference(same(*d), v); });
  q.single_task<class BoundTemporary>([=] { byReference(0.5, v); });
  q.single_task<class BoundConstant>([=] { byReference(pi, v); });
  q.single_task<class BoundConversion>([=] { byReference(p[0], v); });
  q.single_task<class RecordReference>([=] { mixedByReference(*m, v); takesPointer(m); });
  q.single_task<class LocalReference>([=] { double &r = *d; v[0] = &r; });
  q.single_task<class Method>([=] { p[0] = m->get(); });
  q.single_task<class CopiesRecord>([=] { *m = *(Mixed *)v; });
  q.single_task<class CopiesDouble>([=] { *d = *(const double *)v; });
  q.single_task<class Increments>([=] { ++*d; });
  q.single_task<class IntegerFirst>([=] { n[0] = bits->i; });
  q.single_task<class DoubleFirst>([=] { n[0] = real->i; });
  q.single_task<class OfBase>([=] { p[0] = derived->a; });
  q.single_task<class Default>([=] { p[0] = withDefault(p[1]); });
  q.single_task<class WideDefault>([=] { p[0] = wideDefault(p[1]); });
  q.single_task<class Template>([=] { p[0] = half(p[1]) + epsilon<float>; });
  q.single_task<class VariableTemplate>([=] { p[0] = float(epsilon<double>) * p[1]; });
  q.single_task<class Declared>([=] { declared(p[0]); });
  q.single_task<class IntTimesLiteral>([=] { n[0] *= 1.5; });
  q.single_task<class Limits>([=] { p[0] = std::numeric_limits<double>::epsilon(); });
  q.single_task<class Digits>([=] { n[0] = std::numeric_limits<double>::digits; });
  q.single_task<class Infinity>([=] { p[0] = HUGE_VAL; p[1] = INFINITY + NAN; });
  q.single_task<class RootOfConstant>([=] { p[0] = std::sqrt(2.0); });
  q.single_task<class LogOfInt>([=] { p[0] = std::log(n[0]); });
  q.single_task<class SyclRootOfConstant>([=] { p[0] = sycl::sqrt(2.0); });
  q.single_task<class Absolute>([=] { p[0] = fabs(p[1]); });
  q.single_task<class Classifies>([=] { n[0] = std::isnan(p[0]) + std::isfinite(p[1]) + std::signbit(p[2]); });
  q.single_task<class BitCast>([=] { n[0] = __builtin_bit_cast(long, *d); });
  q.single_task<class HalfPointer>([=] { v[0] = h; });
  q.single_task<class HalfCopy>([=] { *h = *(sycl::half *)v; });
  q.single_task<class HalfLiteral>([=] { *h = 0.5; });
  q.single_task<class HalfConstant>([=] { sycl::half x = 0.5; v[0] = &x; });
  q.single_task<class InnerCapture>([=] { auto f = [r = d] { return r; }; v[0] = f(); });
  q.single_task<class BoundField>([=] { auto &[f, unused] = *m; p[0] = f; });
  q.single_task<class ConstantRecord>([=] { constexpr Settings k{2.0, 1.f}; p[0] = k.bias; });
  q.single_task<class SyclRoot>([=] { p[0] = sycl::sqrt(p[1]) + sycl::native::rsqrt(p[2]); });
  q.single_task<class SyclSine>([=] { p[0] = sycl::sin(p[1]); });
  q.single_task<class VectorRoot>([=] { f4[0] = sycl::sqrt(f4[1]) / f4[2]; });
  q.single_task<class StandardSine>([=] { p[0] = std::sin(p[1]); });
  q.single_task<class StandardError>([=] { p[0] = std::erf(p[1]) + std::floor(p[2]); });
  q.single_task<class LibraryError>([=] { p[0] = ::erff(p[1]); });
  q.single_task<class Divides>([=] { p[0] /= p[1]; });
  q.single_task<class DividesDoubles>([=] { d[0] = d[1] / d[2]; });
  const double outer = 0.25;
  q.single_task<class NotCaptured>([=] { p[0] = float(outer); });
  constexpr double fixed = 0.25;
  q.single_task<class ConstexprNotCaptured>([=] { p[0] = float(fixed); });
  Mixed whole{};
  q.single_task<class CapturedRecord>([=] { p[0] = whole.f; });
  q.single_task<class UnusedCapture>([p, whole] { p[0] = 0; });
}
