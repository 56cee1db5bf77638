"""Playing a batch on a Dask cluster. Each of its threads keeps a worker process, as at home."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing import current_process
from secrets import token_hex
from threading import Lock
from typing import Any, NamedTuple

from engine.errors import BadInput
from engine.playtest.batch import Ticket
from engine.playtest.crew import Crew, Dismissed, Pool
from engine.playtest.parcel import Parcel, game_version
from engine.playtest.records import Played

PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""
SAME_VERSION = "Install the same Bridgehead on the scheduler and on every worker."

_crews: dict[str, Crew | None] = {}
"""On a Dask worker, by batch. None once it is over, so that a late game hires nobody."""
_hiring = Lock()


class _Commission(NamedTuple):
    key: str
    version: str
    time_limit: float


class _Cluster:
    def __init__(self, client: Any, parcel: Parcel, commission: _Commission) -> None:
        self._client, self._commission = client, commission
        self.width = max(1, sum(client.nthreads().values()))
        # A task, and not scattered data, so that the scheduler can make it again for a new worker.
        content = parcel.model_dump_json().encode()
        self._parcel = client.submit(bytes, content, key=f"parcel-{commission.key}")
        self._out: set[Any] = set()

    def submit(self, ticket: Ticket) -> Future[Played]:
        game: Future[Played] = Future()
        key = f"game-{self._commission.key}-{ticket.place}"
        task = self._client.submit(partial(_play, self._commission, ticket), self._parcel, key=key)
        self._out.add(task)
        task.add_done_callback(partial(self._pass_on, game))
        return game

    def _pass_on(self, game: Future[Played], task: Any) -> None:
        self._out.discard(task)
        try:
            game.set_result(task.result())
        except BadInput as refusal:
            game.set_exception(refusal)
        except (Exception, CancelledError) as fault:  # noqa: BLE001 - the edge that reports it
            game.set_exception(BadInput(f"The cluster stopped playing: {fault!r}."))


@contextmanager
def cluster_pool(parcel: Parcel, address: str, time_limit: float) -> Iterator[Pool]:
    commission = _Commission(token_hex(8), game_version(), time_limit)
    with _connect(address) as client:
        _inspect(client, address)
        try:
            yield _Cluster(client, parcel, commission)
        finally:
            with suppress(Exception):  # The cluster may have gone.
                client.run(_dismiss, commission.key, on_error="ignore")


def _connect(address: str) -> Any:
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise BadInput(
            "--scheduler needs Dask, which is in the cluster extra and not in the packaged game. "
            "In a checkout, run 'uv sync --extra cluster' or 'pip install \".[cluster]\"'."
        ) from None
    if not re.fullmatch(r"((tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}/?", address):
        raise BadInput(f"--scheduler takes an address such as tcp://HOST:8786, not '{address}'.")
    try:
        asyncio.run(asyncio.wait_for(_knock(distributed, address), PATIENCE))
        return distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except Exception as error:
        cause = str(error) or f"nothing was heard in {PATIENCE} seconds"
        raise BadInput(f"No Dask scheduler answers at {address}: {cause}.") from error


async def _knock(distributed: Any, address: str) -> None:
    """A client would wait for ever at a port that is open but is not a scheduler's."""
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as server:
        if (kind := (await server.identity())["type"]) != "Scheduler":
            raise ValueError(f"that is a {kind}")


def _inspect(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise BadInput(f"The scheduler at {address} has no workers.") from None
    try:
        versions = {"The scheduler": client.run_on_scheduler(_version)}
        versions |= {f"The worker at {at}": v for at, v in sorted(client.run(_version).items())}
    except Exception as fault:
        raise BadInput(f"The cluster at {address} cannot play: {fault}. {SAME_VERSION}") from fault
    for who, version in reversed(versions.items()):
        _refuse_another(who, version, game_version())


def _version() -> str:
    return game_version()


def _refuse_another(who: str, version: str, wanted: str) -> None:
    if version != wanted:
        raise BadInput(f"{who} has version {version}, and this is {wanted}. {SAME_VERSION}")


def _play(commission: _Commission, ticket: Ticket, parcel: bytes) -> Played:
    _refuse_another("A worker that has just joined", game_version(), commission.version)
    with _hiring:
        if commission.key not in _crews:
            # Dask runs its workers as daemons, and a daemon may have no children.
            current_process().daemon = False
            _crews[commission.key] = Crew(parcel, commission.time_limit)
        crew = _crews[commission.key]
    if crew is None:
        raise Dismissed
    return crew.play(ticket)


def _dismiss(key: str) -> None:
    with _hiring:
        crew, _crews[key] = _crews.get(key), None
    if crew is not None:
        crew.dismiss()
