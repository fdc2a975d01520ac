def test_a_kernel_runs_where_no_cache_can_be_written():
    """Code with no file has no cache folder, which Numba reports just as it does a read-only install."""
    names = {}
    exec("from corpora.jit import kernel\n@kernel\ndef double(x):\n    return 2 * x", names)
    assert names["double"](21) == 42
