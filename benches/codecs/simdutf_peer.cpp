// Times simdutf on request. peers.rs and benches/harness/peer.rs describe the exchange.
// It is told the narrowest width and has its buffer ready, so it only validates and converts.

#include <simdutf.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

using Candidate = std::function<long long(int)>;

// With no passes it gives the checksum of the result; otherwise, the nanoseconds that they took.
template <typename Out, typename In, typename Convert>
static Candidate candidate(std::basic_string<In> input, Convert convert) {
  return [=, out = std::vector<Out>(4 * input.size() + 64)](int passes) mutable -> long long {
    auto start = std::chrono::steady_clock::now();
    for (int pass = 0; pass < passes; ++pass) {
      size_t len = convert(input.data(), input.size(), out.data());
      asm volatile("" : : "r"(len) : "memory");
    }
    if (passes) return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    long long a = 1, b = 0;
    for (size_t i = 0, len = convert(input.data(), input.size(), out.data()); i < len; ++i) {
      a = (a + std::make_unsigned_t<Out>(out[i])) % 65521;
      b = (b + a) % 65521;
    }
    return b << 16 | a;
  };
}

#define BOTH_WAYS(Unit, name)                                                                       \
  (encodes ? candidate<char>(std::basic_string<Unit>(text.begin(), text.end()),                     \
                             [](auto... all) { return simdutf::convert_##name##_to_utf8(all...); }) \
           : candidate<Unit>(utf8, [](auto... all) { return simdutf::convert_utf8_to_##name(all...); }))

static Candidate read_row() {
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
  std::vector<Candidate> candidates(count);
  std::generate(candidates.begin(), candidates.end(), read_row);
  for (int index, passes; std::cin >> index >> passes;) std::cout << candidates[index](passes) << std::endl;
}
