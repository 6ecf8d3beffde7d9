fn main() {
    let mut out = String::new();
    ustr::pyprint_all!(1, file = out, flush = true);
}
