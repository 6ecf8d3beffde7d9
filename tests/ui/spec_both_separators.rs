fn main() {
    ustr::pyformat!("{:,_}", 1000);
}
