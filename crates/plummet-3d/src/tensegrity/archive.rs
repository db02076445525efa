//! Tensegrities in a snapshot. Their struts and cables are there as bodies and joints.

use super::Built;
use crate::{BodyHandle, JointHandle};
use plummet_core::rigid::archive::{FAR, bounded};
use plummet_core::snapshot::{Reader, Tag, Writer, ensure};
use plummet_core::store::{Arena, Id, Table};
use plummet_core::{Result, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const TENSEGRITIES: Tag = *b"TENS";

#[derive(Serialize, Deserialize)]
struct Record {
    name: Option<Arc<str>>,
    /// Each on a strut, if it is in use.
    nodes: Vec<Option<(Id, Vec3)>>,
    struts: Vec<Id>,
    /// Each with its two nodes.
    cables: Vec<(Id, [u32; 2])>,
}

pub fn write(all: &Arena<Arc<Built>>, sections: &mut Writer) {
    let table = all.table(|_, built| Record {
        name: built.name.clone(),
        nodes: built.nodes.iter().map(|node| node.map(|(strut, place)| (strut.0, place))).collect(),
        struts: built.struts.iter().map(|strut| strut.0).collect(),
        cables: built.cables.iter().map(|(cable, nodes)| (cable.0, nodes.map(|node| node as u32))).collect(),
    });
    sections.write(TENSEGRITIES, &table);
}

pub fn read(sections: &mut Reader) -> Result<Arena<Arc<Built>>> {
    sections.required::<Table<Record>>(TENSEGRITIES)?.build(|Record { name, nodes, struts, cables }| {
        bounded("a node of a tensegrity", nodes.iter().flatten().flat_map(|node| node.1.to_array()), FAR)?;
        let are_known = cables.iter().flat_map(|cable| cable.1).all(|node| (node as usize) < nodes.len());
        ensure(are_known, "a cable names a node that its tensegrity lacks")?;
        Ok(Arc::new(Built {
            name,
            nodes: nodes.into_iter().map(|node| node.map(|(strut, place)| (BodyHandle(strut), place))).collect(),
            struts: struts.into_iter().map(BodyHandle).collect(),
            cables: cables
                .into_iter()
                .map(|(cable, nodes)| (JointHandle(cable), nodes.map(|node| node as usize)))
                .collect(),
        }))
    })
}
