fn main() {
    ustr::pyformat!(42);
}
