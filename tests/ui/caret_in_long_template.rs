fn main() {
    ustr::pyformat!("The quick brown fox jumps over the lazy dog and {0!x} runs away from the farmer and his wife", 1);
}
