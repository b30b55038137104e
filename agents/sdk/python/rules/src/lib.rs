//! `_arena_rules`: the games' rules as a module of CPython, behind the helper's `turn.state()`.
//!
//! The host carries it and writes it beside the helper. Agents keep old copies of the helper, so these
//! two calls stay as they are, and so do the methods that the helper's `State` documents:
//!
//! - `root(answer, descriptor, seed)` is the turn's position, or `None`. `answer` is the host's line,
//!   `descriptor` the protocol's output, and `seed` that of the turn's random games.
//! - `root._sample(seed)` is a position to search.
//!
//! Python calls each function here with the GIL held and with live objects, and a method only on a
//! `State`.

mod blame;
mod cpython;
mod library;
mod node;
mod texts;
mod values;

use std::ffi::c_void;
use std::ptr::null;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use arena_games::Rng;

use cpython::*;
use node::Node;
use values::{Failure, Gil, Outcome, answer, arguments, made};

#[repr(C)]
struct State {
    head: Head,
    node: Node,
}

static CLASS: AtomicPtr<Head> = AtomicPtr::new(std::ptr::null_mut());
/// One for all positions, so that copies of one play out differently.
static PLAYOUTS: Mutex<Option<Rng>> = Mutex::new(None);

/// Defines functions that Python calls on a `State`. The body gets its node as a pointer, since Python
/// code may run, and use the same state, whenever an argument is read.
macro_rules! methods {
    ($(fn $name:ident($gil:ident, $node:ident $(, $usage:literal: $argument:ident)?) $body:block)*) => {
        $(methods!(@one $name $gil $node [$($usage $argument)?] $body);)*
    };
    (@one $name:ident $gil:ident $node:ident [] $body:block) => {
        unsafe extern "C" fn $name(state: Object, _: *mut c_void) -> Object {
            // SAFETY: as the module says.
            unsafe { answer(|$gil| { let $node = &raw mut (*state.cast::<State>()).node; $body }) }
        }
    };
    (@one $name:ident $gil:ident $node:ident [$usage:literal $argument:ident] $body:block) => {
        unsafe extern "C" fn $name(state: Object, values: *const Object, count: isize, names: Object) -> Object {
            // SAFETY: as the module says.
            unsafe {
                answer(|$gil| {
                    let [$argument] = arguments($usage, values, count, names)?;
                    let $node = &raw mut (*state.cast::<State>()).node;
                    $body
                })
            }
        }
    };
}

methods! {
    fn to_move(gil, node) {
        (*node).to_move().map_or_else(|| gil.none(), |seat| gil.whole(seat as u64))
    }

    fn key(gil, node) {
        gil.whole((*node).key())
    }

    fn legal(gil, node) {
        let text = |code| texts::of(gil, code, || (*node).move_text(code));
        (*node).with_legal(|codes| gil.list(codes, text))
    }

    fn play(gil, node, "state.play(move)": text) {
        let code = texts::code_of(gil, text);
        advance(gil, &mut *node, code, text)?;
        gil.none()
    }

    fn child(gil, node, "state.child(move)": text) {
        let (code, mut child) = (texts::code_of(gil, text), (*node).clone());
        advance(gil, &mut child, code, text)?;
        wrap(gil, child)
    }

    fn copy(gil, node) {
        wrap(gil, (*node).clone())
    }

    fn deep_copy(gil, node, "copy.deepcopy(state)": _memo) {
        wrap(gil, (*node).clone())
    }

    fn sample(gil, node, "turn.state(seed)": seed) {
        let seed = gil.read_whole(seed)?;
        wrap(gil, (*node).sample(seed))
    }

    fn view(gil, node, "state.view(seat)": seat) {
        let (seat, seats) = (gil.read_whole(seat)? as usize, (*node).seats());
        if seat >= seats {
            return Err(Failure::Value(format!("`view` is a seat from 0 to {}", seats - 1)));
        }
        gil.parse_json(&(*node).view(seat))
    }

    fn returns(gil, node) {
        returns_of(gil, &*node)
    }

    fn play_out(gil, node) {
        let mut rng = PLAYOUTS.lock().unwrap_or_else(PoisonError::into_inner);
        (*node).play_out(rng.get_or_insert_with(|| Rng::new(0)));
        drop(rng);
        returns_of(gil, &*node)
    }
}

/// `code` is that of `text`, if `legal` has ever given it.
#[inline]
fn advance(gil: Gil, node: &mut Node, code: Option<u32>, text: Object) -> Outcome<()> {
    if code.is_some_and(|code| node.play(code)) {
        return Ok(());
    }
    let wrong_type = || Failure::Type("a move is one of the texts in `legal()`".into());
    node.play_text(&gil.read_text(text).ok_or_else(wrong_type)?).map_err(Failure::Value)
}

fn returns_of(gil: Gil, node: &Node) -> Outcome {
    node.with_returns(|returns| gil.list(returns, |value| gil.real(value)))
}

#[inline]
fn wrap(_: Gil, node: Node) -> Outcome {
    // SAFETY: the class has the size of a `State`, whose node is yet to be written.
    unsafe {
        let state = made(PyType_GenericAlloc(CLASS.load(Relaxed), 0))?;
        (&raw mut (*state.cast::<State>()).node).write(node);
        Ok(state)
    }
}

unsafe extern "C" fn free(state: Object) {
    // SAFETY: `wrap` made it, with a reference to its class, and nothing refers to it.
    unsafe {
        let class = (*state).class;
        (&raw mut (*state.cast::<State>()).node).drop_in_place();
        PyObject_Free(state);
        Py_DecRef(class);
    }
}

unsafe extern "C" fn draw(state: Object) -> Object {
    // SAFETY: as the module says.
    unsafe { answer(|gil| gil.text(&(*state.cast::<State>()).node.draw())) }
}

unsafe extern "C" fn refuse_new(_: Object, _: Object, _: Object) -> Object {
    // SAFETY: as the module says.
    unsafe { answer(|_| Err(Failure::Type("a state comes from `turn.state()`".into()))) }
}

unsafe extern "C" fn root(_: Object, values: *const Object, count: isize, names: Object) -> Object {
    let make = |gil: Gil, [line, descriptor, seed]: [Object; 3]| {
        let rng = Rng::new(gil.read_whole(seed)?);
        *PLAYOUTS.lock().unwrap_or_else(PoisonError::into_inner) = Some(rng);
        blame::report_to(gil.read_whole(descriptor)? as i32);
        let node = gil.read_text(line).and_then(|line| Node::root(&line));
        node.map_or_else(|| gil.none(), |node| wrap(gil, node))
    };
    let usage = "root(answer, descriptor, seed)";
    // SAFETY: as the module says.
    unsafe { answer(|gil| make(gil, arguments(usage, values, count, names)?)) }
}

const METHODS: &[Method] = &[
    Method::plain(c"legal", legal),
    Method::with_arguments(c"play", play),
    Method::with_arguments(c"child", child),
    Method::plain(c"copy", copy),
    Method::with_arguments(c"view", view),
    Method::plain(c"returns", returns),
    Method::plain(c"play_out", play_out),
    Method::plain(c"__copy__", copy),
    Method::with_arguments(c"__deepcopy__", deep_copy),
    Method::with_arguments(c"_sample", sample),
    Method::END,
];
const PROPERTIES: &[Property] =
    &[Property::new(c"to_move", to_move), Property::new(c"key", key), Property::END];
const FUNCTIONS: &[Method] = &[Method::with_arguments(c"root", root), Method::END];

/// # Safety
/// Only Python's `import` calls it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn PyInit__arena_rules() -> *mut c_void {
    let slots = [
        Slot(TP_DEALLOC, free as _),
        Slot(TP_NEW, refuse_new as _),
        Slot(TP_STR, draw as _),
        Slot(TP_METHODS, METHODS.as_ptr().cast()),
        Slot(TP_GETSET, PROPERTIES.as_ptr().cast()),
        Slot(0, null()),
    ];
    let (name, size) = (c"_arena_rules.State".as_ptr(), size_of::<State>() as _);
    let spec = TypeSpec { name, size, item_size: 0, flags: 0, slots: slots.as_ptr() };
    let module = Box::leak(Box::new(ModuleDef::new(c"_arena_rules", FUNCTIONS)));
    // SAFETY: Python copies the spec and its slots. All that they and the module point to is static.
    let made = unsafe {
        answer(|gil| {
            texts::set_up(gil)?;
            CLASS.store(made(PyType_FromSpec(&spec))?, Relaxed);
            made(PyModule_Create2(module, PYTHON_ABI_VERSION))
        })
    };
    made.cast()
}
