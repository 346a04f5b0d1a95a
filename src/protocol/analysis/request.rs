//! From lines of input to requests.

use std::io::{self, BufRead};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Settings;
use super::fields::{Fault, Fields};
use super::query::Query;
use super::queue::{QueueSpace, Queued};
use crate::platform::fs::read_line;

/// The longest line that is read. A query with the longest game that is allowed has under half.
const LINE_LIMIT: usize = 1 << 20;
/// The release of KataGo whose protocol this is. Ogatak chooses its features by the number.
const KATAGO_VERSION: &str = "1.16.4";

pub enum Request {
    /// Needs only this reply.
    Reply(Value),
    Analyze(Arc<Queued>),
    /// Ends these turns of the query `id`, after the `echo`. `None` stands for all.
    Terminate {
        echo: Value,
        id: Option<String>,
        turns: Option<Vec<usize>>,
    },
}

/// The requests in `input`, up to its end. A query's warnings come before it.
pub fn read_all(
    mut input: impl BufRead,
    settings: &Settings,
    space: &QueueSpace,
) -> impl Iterator<Item = io::Result<Request>> {
    let lines = std::iter::from_fn(move || read_line(&mut input, LINE_LIMIT).transpose());
    lines.flat_map(|line| match line {
        Ok(line) => parse(line, settings, space).into_iter().map(Ok).collect(),
        Err(cause) => vec![Err(cause)],
    })
}

fn parse((text, is_cut): (String, bool), settings: &Settings, space: &QueueSpace) -> Vec<Request> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let object = match serde_json::from_str::<Map<String, Value>>(text) {
        _ if is_cut => Err("the line is longer than the limit of 1 MB".into()),
        _ if text.is_empty() => return Vec::new(),
        Err(cause) => Err(format!("the line is not a JSON object: {cause}")),
        Ok(object) => Ok(object),
    };
    let (id, requests) = match object {
        Ok(object) => {
            (object.get("id").cloned().unwrap_or_default(), interpret(object, settings, space))
        }
        Err(cause) => (guess_id(text).into(), Err(Fault::new("request", cause))),
    };
    requests.unwrap_or_else(|fault| vec![Request::Reply(fault.error(&id))])
}

/// The id in a line that is not JSON. Without it in the error, the client would wait for ever.
fn guess_id(text: &str) -> Option<String> {
    let value = text.split_once("\"id\"")?.1.trim_start().strip_prefix(':')?;
    String::deserialize(&mut serde_json::Deserializer::from_str(value)).ok()
}

fn interpret(
    object: Map<String, Value>,
    settings: &Settings,
    space: &QueueSpace,
) -> Result<Vec<Request>, Fault> {
    if object.get("action").is_some_and(|action| !action.is_null()) {
        return Ok(vec![action(object)?]);
    }
    let (query, warnings) = Query::parse(Fields(object), *settings)?;
    let id = json!(query.id);
    let replies = warnings.into_iter().map(|warning| Request::Reply(warning.warning(&id)));
    Ok(replies.chain([Request::Analyze(space.admit(query)?)]).collect())
}

/// An action is answered with all of its own fields.
fn action(object: Map<String, Value>) -> Result<Request, Fault> {
    let (mut echo, mut fields) = (Value::Object(object.clone()), Fields(object));
    fields.required::<String>("id")?;
    match &*fields.required::<String>("action")? {
        "query_version" => {
            echo["version"] = json!(KATAGO_VERSION);
            echo["git_hash"] = json!(concat!("mokumado-", env!("CARGO_PKG_VERSION")));
        }
        "query_models" => echo["models"] = json!([]),
        // Queries share nothing, so there is no cache.
        "clear_cache" => {}
        name @ ("terminate" | "terminate_all") => {
            let id = (name == "terminate").then(|| fields.required("terminateId")).transpose()?;
            return Ok(Request::Terminate { echo, id, turns: fields.optional("turnNumbers")? });
        }
        name => {
            let known = "query_version, query_models, clear_cache, terminate or terminate_all";
            return Err(Fault::new("action", format!("'{name:.40}' is no action (use {known})")));
        }
    }
    Ok(Request::Reply(echo))
}
