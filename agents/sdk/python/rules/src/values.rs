//! Python's values and exceptions, behind a token that proves that the GIL is held.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::slice;

use crate::cpython::*;

pub enum Failure {
    Value(String),
    Type(String),
    Runtime(String),
    /// Python has set the exception itself.
    Raised,
}

pub type Outcome<T = Object> = Result<T, Failure>;

/// Its methods take live objects, and return new references.
#[derive(Clone, Copy)]
pub struct Gil(());

/// Runs a call from Python, and turns a failure or a panic into an exception.
///
/// # Safety
/// The GIL is held.
#[inline]
pub unsafe fn answer(call: impl FnOnce(Gil) -> Outcome) -> Object {
    let panicked = |_| Err(Failure::Runtime("the arena's rules have failed".into()));
    let outcome = catch_unwind(AssertUnwindSafe(|| call(Gil(())))).unwrap_or_else(panicked);
    outcome.unwrap_or_else(|failure| Gil(()).raise(failure))
}

#[inline]
pub fn made(object: Object) -> Outcome {
    if object.is_null() { Err(Failure::Raised) } else { Ok(object) }
}

impl Gil {
    #[cold]
    fn raise(self, failure: Failure) -> Object {
        // SAFETY: the interpreter sets its exceptions' classes before any import.
        let (class, message) = unsafe {
            match failure {
                Failure::Value(message) => (PyExc_ValueError, message),
                Failure::Type(message) => (PyExc_TypeError, message),
                Failure::Runtime(message) => (PyExc_RuntimeError, message),
                Failure::Raised => return null_mut(),
            }
        };
        if let Ok(message) = self.text(&message) {
            // SAFETY: both are live.
            unsafe { PyErr_SetObject(class, message) };
            self.release(message);
        }
        null_mut()
    }

    #[inline]
    pub fn share(self, object: Object) -> Object {
        // SAFETY: it is live.
        unsafe { Py_IncRef(object) };
        object
    }

    #[inline]
    pub fn release(self, object: Object) {
        // SAFETY: the caller gives up its own reference.
        unsafe { Py_DecRef(object) }
    }

    #[inline]
    pub fn none(self) -> Outcome {
        Ok(self.share(&raw mut _Py_NoneStruct))
    }

    #[inline]
    pub fn whole(self, number: u64) -> Outcome {
        // SAFETY: it takes no pointer.
        made(unsafe { PyLong_FromUnsignedLongLong(number) })
    }

    pub fn real(self, number: f64) -> Outcome {
        // SAFETY: it takes no pointer.
        made(unsafe { PyFloat_FromDouble(number) })
    }

    pub fn text(self, text: &str) -> Outcome {
        // SAFETY: the bytes are UTF-8, and are copied.
        made(unsafe { PyUnicode_FromStringAndSize(text.as_ptr(), text.len() as isize) })
    }

    #[inline]
    pub fn list<T: Copy>(self, items: &[T], mut each: impl FnMut(T) -> Outcome) -> Outcome {
        // SAFETY: it takes no pointer.
        let list = made(unsafe { PyList_New(items.len() as isize) })?;
        for (index, &item) in (0..).zip(items) {
            let item = each(item).inspect_err(|_| self.release(list))?;
            // SAFETY: the index is within the list, which takes over the reference.
            unsafe { PyList_SetItem(list, index, item) };
        }
        Ok(list)
    }

    pub fn parse_json(self, json: &str) -> Outcome {
        // SAFETY: the name ends with a NUL.
        let module = made(unsafe { PyImport_ImportModule(c"json".as_ptr()) })?;
        let parsed = self.text(json).and_then(|text| {
            // SAFETY: `N` hands the text's reference to the call.
            made(unsafe { PyObject_CallMethod(module, c"loads".as_ptr(), c"N".as_ptr(), text) })
        });
        self.release(module);
        parsed
    }

    /// The low 64 bits of any `int`.
    #[inline]
    pub fn read_whole(self, number: Object) -> Outcome<u64> {
        // SAFETY: it is live, and its type is checked.
        unsafe {
            match PyLong_AsUnsignedLongLongMask(number) {
                u64::MAX if !PyErr_Occurred().is_null() => Err(Failure::Raised),
                number => Ok(number),
            }
        }
    }

    /// `None` unless it is a `str`.
    pub fn read_text(self, text: Object) -> Option<String> {
        let mut length = 0;
        // SAFETY: it is live, and owns the bytes that it lends.
        unsafe {
            let start = PyUnicode_AsUTF8AndSize(text, &mut length);
            if start.is_null() {
                PyErr_Clear();
                return None;
            }
            Some(String::from_utf8_lossy(slice::from_raw_parts(start, length as usize)).into())
        }
    }
}

/// The arguments of a call in their order, whether they are named or not. `usage` is for the error.
///
/// # Safety
/// The others are as `METH_FASTCALL | METH_KEYWORDS` gives them.
#[inline]
pub unsafe fn arguments<const N: usize>(
    usage: &str,
    values: *const Object,
    unnamed: isize,
    names: Object,
) -> Outcome<[Object; N]> {
    // SAFETY: the names are a tuple, and their values follow the others.
    unsafe {
        let named = if names.is_null() { 0 } else { PyTuple_Size(names) };
        if unnamed + named != N as isize {
            return Err(Failure::Type(format!("call it as `{usage}`")));
        }
        Ok(values.cast::<[Object; N]>().read())
    }
}
