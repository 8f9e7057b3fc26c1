FROM python:3.13-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --uid 10001 --no-create-home yahtzee \
    && install -d -o yahtzee -m 700 /data

USER yahtzee
ENV YAHTZEE_DATA_DIR=/data YAHTZEE_CACHE_DIR=/data/cache
VOLUME /data
# The one place that it may write to, as `yahtzee backup FILE` does.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", \
    "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
CMD ["yahtzee", "serve"]
