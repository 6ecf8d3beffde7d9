fn main() {
    ustr::pyformat!("{:=8}", "a");
}
