#[derive(clap::Args)]
pub struct Arguments {}
impl Arguments {
    pub fn run(&self, _: &crate::Catalog) -> super::Done {
        Err("not yet".into())
    }
}
