fn main() {
    ustr::pyformat!("合計\t\"{0!x}\"", 1);
}
