#include "python/extension/arrays.h"

bool view_array(PyObject *array, int flags, Py_buffer *buffer)
{
    if (!PyObject_TypeCheck(array, (PyTypeObject *)imported.ndarray)) {
        PyErr_Format(PyExc_TypeError, "expected an array, not %R", Py_TYPE(array));
        return false;
    }
    if (PyObject_GetBuffer(array, buffer, flags) < 0)
        return false;
    PyBuffer_Release(buffer);
    return true;
}

static apsp_type buffer_type(const Py_buffer *buffer)
{
    if (strlen(buffer->format) != 1 || !PyBuffer_IsContiguous(buffer, 'A') ||
        ((uintptr_t)buffer->buf & (uintptr_t)(buffer->itemsize - 1)))
        return APSP_AUTO;
    switch (buffer->format[0]) {
    case 'H': return APSP_U16;
    case 'i':
    case 'l':
    case 'q': return buffer->itemsize == sizeof(int32_t) ? APSP_I32 : APSP_I64;
    case 'f': return APSP_F32;
    case 'd': return APSP_F64;
    default: return APSP_AUTO;
    }
}

apsp_array buffer_array(const Py_buffer *buffer)
{
    return (apsp_array){buffer->buf, buffer_type(buffer)};
}

static int parse_array(PyObject *object, array_view *view, int flags)
{
    Py_buffer buffer;
    if (!view_array(object, flags | PyBUF_C_CONTIGUOUS | PyBUF_FORMAT, &buffer))
        return 0;
    *view = (array_view){buffer_array(&buffer), (size_t)(buffer.len / buffer.itemsize), buffer.buf};
    if (view->array.type == APSP_AUTO)
        PyErr_Format(PyExc_TypeError, "an array of format '%s' cannot be used", buffer.format);
    return view->array.type != APSP_AUTO;
}

int parse_input_array(PyObject *object, void *view)
{
    *(array_view *)view = (array_view){0};
    return object == Py_None || parse_array(object, view, PyBUF_SIMPLE);
}

int parse_output_array(PyObject *object, void *view)
{
    return parse_array(object, view, PyBUF_WRITABLE);
}
