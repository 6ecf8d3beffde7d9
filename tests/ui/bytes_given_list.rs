fn main() {
    ustr::pyformat!(b"%s" % vec![1.5_f64]);
}
