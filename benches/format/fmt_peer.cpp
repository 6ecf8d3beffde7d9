// Times {fmt} on request, so that the Rust benchmark can interleave it with the rest.
// rows.inc is generated: it defines COUNT, FIELDS and ROWS.

#define FMT_HEADER_ONLY
#include <fmt/compile.h>

#include <chrono>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "rows.inc"

static_assert(FMT_VERSION >= 120000, "the benchmark needs {fmt} 12");

#define FIELD(type, name) static std::vector<type> name(COUNT);
FIELDS
#undef FIELD

static void parse(const std::string& line, std::string& out) { out = line; }
static void parse(const std::string& line, double& out) { out = std::stod(line); }
template <typename Int> static void parse(const std::string& line, Int& out) { out = std::stoll(line); }

// With no passes it prints every result; otherwise, the nanoseconds that the passes took.
template <typename Work> static std::function<void(int)> candidate(Work work) {
  return [work](int passes) {
    if (passes == 0) {
      for (int i = 0; i < COUNT; ++i) std::cout << work(i) << '\n';
      return;
    }
    auto start = std::chrono::steady_clock::now();
    for (int pass = 0; pass < passes; ++pass) {
      for (int i = 0; i < COUNT; ++i) {
        std::string text = work(i);
        asm volatile("" : : "r"(&text) : "memory");
      }
    }
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << '\n';
  };
}

int main() {
  std::string line;
  for (int i = 0; i < COUNT; ++i) {
#define FIELD(type, name) std::getline(std::cin, line), parse(line, name[i]);
    FIELDS
  }
#define ROW(text, ...)                                                                \
  candidate([](int i) { return fmt::format(FMT_COMPILE(text), __VA_ARGS__); }), \
  candidate([](int i) { return fmt::format(text, __VA_ARGS__); }),
  std::function<void(int)> candidates[] = {ROWS};
  for (int index, passes; std::cin >> index >> passes;) {
    candidates[index](passes);
    std::cout.flush();
  }
}
