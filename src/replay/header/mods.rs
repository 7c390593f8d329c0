//! Reads and validates the mods in a header, including the other files of folder mods.

use crate::engine::limits;
use crate::level::notation::{Bounded, Place};
use crate::replay::MAX_LUA_BYTES;
use crate::text::{Problem, Source, folder, same_name};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The limit on a mod's name, which is longer than any file system allows for a file name.
const NAME_BYTES: usize = 1 << 10;

pub type ModList<Mod = ModFile> = Bounded<Mod, { limits::MODS }>;

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
pub struct ModFile {
    pub name: String,
    pub source: String,
    #[serde(default)]
    pub files: Bounded<OtherFile, { folder::MAX_FILES }>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum OtherFile {
    Lua { path: String, source: String },
    Image { path: String, base64: String },
    Sound { path: String, base64: String },
}

/// Validates a list of mods. `place` is where the header or pack that lists them starts.
pub fn checked(files: Vec<ModFile>, place: Place) -> Result<Vec<Source>, Problem> {
    let mut mods: Vec<Source> = Vec::new();
    for ModFile { name, source, files } in files {
        let index = mods.len();
        let here = || place.within("mods").items().nth(index).unwrap_or(place);
        let reject = |message: String| Err(here().point(Problem::error(message)));
        if name.len() > NAME_BYTES {
            return reject("this mod's name is past the limit of 1 KiB".into());
        } else if source.len() > MAX_LUA_BYTES {
            return reject(format!("the mod `{name}` is past the limit of 1 MiB"));
        } else if mods.iter().any(|earlier| same_name(&earlier.name, &name)) {
            return reject(format!("the mod `{name}` is given twice"));
        } else if files.count >= folder::MAX_FILES {
            return reject(format!("the mod `{name}` is {}", folder::TOO_MANY));
        }
        let mut others = BTreeMap::new();
        let mut size = source.len();
        for file in files.items {
            let (path, bytes) = file.read(&others).map_err(|message| {
                let item = here().within("files").items().nth(others.len());
                item.unwrap_or_else(here).point(Problem::error(message))
            })?;
            size += bytes.len();
            if size > folder::MAX_BYTES {
                return reject(format!("the mod `{name}` is {}", folder::TOO_LARGE));
            }
            others.insert(path, bytes.into());
        }
        mods.push(Source::lua_with(&name, &source, others));
    }
    Ok(mods)
}

impl OtherFile {
    fn read(self, earlier: &BTreeMap<String, Arc<[u8]>>) -> Result<(String, Vec<u8>), String> {
        let (Self::Lua { path, .. } | Self::Image { path, .. } | Self::Sound { path, .. }) = &self;
        let holds = |a: &str, b: &str| b.strip_prefix(a).is_some_and(|rest| rest.starts_with('/'));
        if let Some(error) = folder::path_error(path) {
            return Err(format!("this file's path {error}"));
        } else if earlier.keys().any(|it| it == path || holds(it, path) || holds(path, it)) {
            return Err(format!("the path `{path}` is taken by an earlier file"));
        }
        match self {
            Self::Lua { path, .. } if !folder::is_lua(&path) => {
                Err(format!("the path `{path}` must end in .lua"))
            }
            Self::Image { path, .. } if !folder::is_image(&path) => {
                Err(format!("the path `{path}` must end in .png"))
            }
            Self::Sound { path, .. } if !folder::is_sound(&path) => {
                Err(format!("the path `{path}` must end in .wav"))
            }
            Self::Lua { path, source } if source.len() > MAX_LUA_BYTES => {
                Err(format!("the file `{path}` is past the limit of 1 MiB"))
            }
            Self::Lua { path, source } => Ok((path, source.into())),
            Self::Image { path, mut base64 } | Self::Sound { path, mut base64 } => {
                base64.retain(|c| !c.is_ascii_whitespace());
                match BASE64_STANDARD.decode(base64) {
                    Ok(bytes) => Ok((path, bytes)),
                    Err(_) => Err(format!("the file `{path}` is damaged: it is not base64")),
                }
            }
        }
    }
}
