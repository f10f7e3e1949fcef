"""Turns every failure into a refusal: JSON for the API, and a page for people."""

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from rangecard.core.errors import Malformed, NotFound, RangecardError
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
    for kind in (RangecardError, HTTPException, ClientDisconnect, Exception):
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
        case ClientDisconnect():
            return Malformed(NOT_JSON(example="{}"))
        case HTTPException():
            return NotFound(NOTHING_HERE)
    return Fault(FAULT)
