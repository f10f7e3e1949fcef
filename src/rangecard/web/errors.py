"""Turns every failure into a refusal: JSON for the API, and a page for people."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from rangecard.core.errors import Malformed, NotFound, Quoted, RangecardError
from rangecard.core.forms import MISSING_KEY, UNUSABLE, path_to
from rangecard.web import say
from rangecard.web.bodies import NOT_JSON, json_bytes
from rangecard.web.language import language_of
from rangecard.web.refusals import Fault, WrongMethod, refusal_data, status_of
from rangecard.web.templating import PAGES

NOTHING_HERE = say("nothing_here", "There is nothing at this address.")
WRONG_METHOD = say("wrong_method", "This address does not take {method}.")
FAULT = say("fault", "rangecard met a fault of its own. The server's window has the details.")


def refusal(request: Request, error: RangecardError) -> Response:
    data = refusal_data(error, language_of(request))
    return Response(json_bytes(data), status_of(error), media_type="application/json")


def answer_errors(app: FastAPI) -> None:
    for kind in (RangecardError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answered)


async def _answered(request: Request, failure: Exception) -> Response:
    error = _explained(request, failure)
    if request.scope["path"].startswith(("/api/", "/static/")):
        response = refusal(request, error)
    else:
        response = PAGES.page(request, "refused.html", status=status_of(error), error=error)
    if isinstance(failure, HTTPException):
        response.headers.update(failure.headers or {})
    return response


def _explained(request: Request, failure: Exception) -> RangecardError:
    match failure:
        case RangecardError():
            return failure
        case HTTPException(status_code=405):
            return WrongMethod(WRONG_METHOD(method=request.method))
        case HTTPException(status_code=400) | ClientDisconnect():
            # FastAPI wraps whatever goes wrong while it reads a body, the limit on its size included.
            cause = failure.__cause__
            return cause if isinstance(cause, RangecardError) else Malformed(NOT_JSON(example="{}"))
        case HTTPException():
            return NotFound(NOTHING_HERE)
        case RequestValidationError():
            return _invalid(failure)
    return Fault(FAULT)


def _invalid(failure: RequestValidationError) -> RangecardError:
    fault = failure.errors()[0]
    field = ".".join(path_to(fault["loc"][1:])) or None
    if isinstance(cause := fault.get("ctx", {}).get("error"), RangecardError):
        return cause.at(field=field)
    if fault["type"] == "json_invalid" or field is None:
        return Malformed(NOT_JSON(example="{}"))
    if fault["type"] == "missing":
        return Malformed(MISSING_KEY, field=field)
    return Malformed(UNUSABLE(value=Quoted(fault["input"]), reason=fault["msg"]), field=field)
