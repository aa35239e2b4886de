FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/mighty \
    && /opt/mighty/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[server]"

FROM python:3.11-slim
COPY --from=build /opt/mighty /opt/mighty
RUN useradd --uid 1000 mighty && install -d -o mighty -g mighty -m 700 /data
ENV PATH=/opt/mighty/bin:$PATH MIGHTY_DATA_DIR=/data PYTHONUNBUFFERED=1
USER mighty
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["mighty"]
CMD ["serve", "--host", "0.0.0.0"]
