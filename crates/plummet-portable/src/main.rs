//! Prints the report. With `freeze FOLDER`, writes a world of each dimension there, in today's format.

use plummet::d3::Simd;
use plummet::{Result, Snapshot};
use plummet_portable::{flat, report, solid};
use std::path::Path;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [command, folder] = &arguments[..]
        && command == "freeze"
    {
        let save =
            |it: Snapshot| it.save(Path::new(folder).join(format!("{}-{}d.plummet", it.version(), it.dimensions())));
        return save(flat::everything()?.snapshot()).and(save(solid::everything()?.snapshot()));
    }
    print!("{}", report(Simd::auto())?);
    Ok(())
}
