fn main() {
    ustr::pyformat!("{0[1]x}", [1, 2]);
}
