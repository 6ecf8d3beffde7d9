fn main() {
    let n = 5i32;
    ustr::pyformat!("{vec![n / 2]}");
}
