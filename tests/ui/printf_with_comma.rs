fn main() {
    let x = 5;
    ustr::pyformat!("%d items", x);
}
