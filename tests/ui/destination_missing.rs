fn main() {
    ustr::pywrite!("{}", 1);
}
