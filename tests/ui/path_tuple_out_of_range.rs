fn main() {
    ustr::pyformat!("{0[2]}", (1, "b"));
}
