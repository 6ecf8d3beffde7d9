fn main() {
    ustr::pyformat!("{0:{1:{2}}}", 1, 2, 3);
}
