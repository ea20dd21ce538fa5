from lrc_core.native import jit


def test_an_unwritable_cache_folder_means_no_cache_rather_than_an_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(jit, "_CACHE", jit._cache_folder())

    @jit.kernel
    def double(number):
        return 2 * number

    assert jit.must_compile(double)
    assert double(4) == 8
    assert not jit.must_compile(double)


def test_a_cached_kernel_is_not_announced_as_compiling(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_CACHE", tmp_path)

    def triple(number):
        return 3 * number

    assert jit.must_compile(jit.kernel(triple))
    assert jit.kernel(triple)(2) == 6
    assert not jit.must_compile(jit.kernel(triple))
