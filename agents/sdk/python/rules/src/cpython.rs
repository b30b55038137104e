//! The part of CPython's stable ABI that this module uses, which is the same from 3.9 on.
//!
//! It is declared here, as PyO3 would add its build and a search for an interpreter to every build of
//! the arena. Every function needs the GIL. The interpreter supplies the symbols when it imports.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};

/// A `PyObject *`. Where it is returned, NULL means that an exception is set.
pub type Object = *mut Head;

#[repr(C)]
pub struct Head {
    references: isize,
    pub class: Object,
}

pub const PYTHON_ABI_VERSION: c_int = 3;

pub const TP_DEALLOC: c_int = 52;
pub const TP_METHODS: c_int = 64;
pub const TP_NEW: c_int = 65;
pub const TP_STR: c_int = 70;
pub const TP_GETSET: c_int = 73;

const METH_KEYWORDS: c_int = 0x2;
const METH_NOARGS: c_int = 0x4;
const METH_FASTCALL: c_int = 0x80;

pub type Plain = unsafe extern "C" fn(Object, *mut c_void) -> Object;
pub type WithArguments = unsafe extern "C" fn(Object, *const Object, isize, Object) -> Object;

#[repr(C)]
pub struct Method {
    name: *const c_char,
    call: *const c_void,
    flags: c_int,
    doc: *const c_char,
}

impl Method {
    pub const END: Self = Self { name: null(), call: null(), flags: 0, doc: null() };

    pub const fn plain(name: &'static CStr, call: Plain) -> Self {
        Self { name: name.as_ptr(), call: call as _, flags: METH_NOARGS, doc: null() }
    }

    pub const fn with_arguments(name: &'static CStr, call: WithArguments) -> Self {
        let flags = METH_FASTCALL | METH_KEYWORDS;
        Self { name: name.as_ptr(), call: call as _, flags, doc: null() }
    }
}

#[repr(C)]
pub struct Property {
    name: *const c_char,
    get: Option<Plain>,
    set_doc_and_closure: [usize; 3],
}

impl Property {
    pub const END: Self = Self { name: null(), get: None, set_doc_and_closure: [0; 3] };

    pub const fn new(name: &'static CStr, get: Plain) -> Self {
        Self { name: name.as_ptr(), get: Some(get), ..Self::END }
    }
}

#[repr(C)]
pub struct Slot(pub c_int, pub *const c_void);

#[repr(C)]
pub struct TypeSpec {
    pub name: *const c_char,
    pub size: c_int,
    pub item_size: c_int,
    pub flags: c_uint,
    pub slots: *const Slot,
}

#[repr(C)]
pub struct ModuleDef {
    head: Head,
    init_index_and_copy: [usize; 3],
    name: *const c_char,
    doc: *const c_char,
    size: isize,
    methods: *const Method,
    slots_and_hooks: [usize; 4],
}

impl ModuleDef {
    pub const fn new(name: &'static CStr, methods: &'static [Method]) -> Self {
        Self {
            head: Head { references: 1, class: null_mut() },
            init_index_and_copy: [0; 3],
            name: name.as_ptr(),
            doc: null(),
            size: -1,
            methods: methods.as_ptr(),
            slots_and_hooks: [0; 4],
        }
    }
}

unsafe extern "C" {
    pub static mut _Py_NoneStruct: Head;
    pub static PyExc_RuntimeError: Object;
    pub static PyExc_TypeError: Object;
    pub static PyExc_ValueError: Object;

    pub fn Py_IncRef(object: Object);
    pub fn Py_DecRef(object: Object);
    pub fn PyErr_Occurred() -> Object;
    pub fn PyErr_SetObject(class: Object, value: Object);
    pub fn PyErr_Clear();
    pub fn PyImport_ImportModule(name: *const c_char) -> Object;
    pub fn PyModule_Create2(definition: *mut ModuleDef, version: c_int) -> Object;
    pub fn PyObject_CallMethod(of: Object, name: *const c_char, form: *const c_char, ...)
    -> Object;
    pub fn PyObject_Free(object: Object);
    pub fn PyType_FromSpec(spec: *const TypeSpec) -> Object;
    pub fn PyType_GenericAlloc(class: Object, items: isize) -> Object;
    pub fn PyDict_New() -> Object;
    pub fn PyDict_GetItem(dict: Object, key: Object) -> Object;
    pub fn PyDict_SetItem(dict: Object, key: Object, value: Object) -> c_int;
    pub fn PyFloat_FromDouble(value: f64) -> Object;
    pub fn PyList_New(length: isize) -> Object;
    pub fn PyList_SetItem(list: Object, index: isize, item: Object) -> c_int;
    pub fn PyLong_AsUnsignedLongLongMask(number: Object) -> u64;
    pub fn PyLong_FromUnsignedLongLong(number: u64) -> Object;
    pub fn PyTuple_Size(tuple: Object) -> isize;
    pub fn PyUnicode_AsUTF8AndSize(text: Object, length: *mut isize) -> *const u8;
    pub fn PyUnicode_FromStringAndSize(text: *const u8, length: isize) -> Object;
}
