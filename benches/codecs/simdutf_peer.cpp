// Times simdutf on request. peers.rs and benches/harness/peer.rs describe the exchange.
// It is told the narrowest width. Each row has two candidates: the whole job, which is to
// measure, allocate, and convert with validation; and the conversion alone, into a ready buffer.

#include <simdutf.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

using Candidate = std::function<long long(int)>;
using Row = std::array<Candidate, 2>;

// With no passes it gives the checksum of the result; otherwise, the nanoseconds that they took.
// `work` hands its result to a visitor.
template <typename Work>
static Candidate candidate(Work work) {
  return [=](int passes) mutable -> long long {
    auto start = std::chrono::steady_clock::now();
    for (int pass = 0; pass < passes; ++pass) {
      work([](auto *out, size_t len) { asm volatile("" : : "r"(out), "r"(len) : "memory"); });
    }
    if (passes) return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    long long a = 1, b = 0;
    work([&](auto *out, size_t len) {
      for (size_t i = 0; i < len; ++i) {
        a = (a + std::make_unsigned_t<std::decay_t<decltype(*out)>>(out[i])) % 65521;
        b = (b + a) % 65521;
      }
    });
    return b << 16 | a;
  };
}

template <typename Out, typename In, typename Measure, typename Convert>
static Row row(std::basic_string<In> input, Measure measure, Convert convert) {
  return {
      candidate([=](auto visit) {
        std::unique_ptr<Out[]> out(new Out[measure(input.data(), input.size())]);
        visit(out.get(), convert(input.data(), input.size(), out.get()));
      }),
      candidate([=, out = std::vector<Out>(4 * input.size() + 64)](auto visit) mutable {
        visit(out.data(), convert(input.data(), input.size(), out.data()));
      }),
  };
}

#define CALL(name) [](auto... all) { return simdutf::name(all...); }
#define ROW(Out, input, from, to) row<Out>(input, CALL(to##_length_from_##from), CALL(convert_##from##_to_##to))
#define BOTH_WAYS(Unit, name) \
  (encodes ? ROW(char, std::basic_string<Unit>(text.begin(), text.end()), name, utf8) : ROW(Unit, utf8, utf8, name))

static Row read_row() {
  std::string operation, encoding, errors, path;
  std::getline(std::cin >> operation >> encoding >> errors >> std::ws, path);
  if (encoding != "utf-8" || errors != "strict") return {};
  std::ifstream file(path, std::ios::binary);
  std::string utf8(std::istreambuf_iterator<char>(file), {});
  std::u32string text(utf8.size(), 0);
  text.resize(simdutf::convert_utf8_to_utf32(utf8.data(), utf8.size(), text.data()));
  char32_t max = text.empty() ? 0 : *std::max_element(text.begin(), text.end());
  bool encodes = operation == "Encode";
  return max <= 0xff ? BOTH_WAYS(char, latin1) : max <= 0xffff ? BOTH_WAYS(char16_t, utf16) : BOTH_WAYS(char32_t, utf32);
}

int main() {
  size_t count;
  std::cin >> count;
  std::vector<Row> rows(count);
  std::generate(rows.begin(), rows.end(), read_row);
  for (int index, passes; std::cin >> index >> passes;) std::cout << rows[index / 2][index % 2](passes) << std::endl;
}
